#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <type_traits>

namespace pliant {

/// Throws std::runtime_error unless `status` is success.
void check_cuda(cudaError_t status, const char* doing);

template <class Handle, auto Destroy>
struct CudaDeleter {
  void operator()(Handle handle) const { Destroy(handle); }
};

/// Owns one of the runtime's handles, which are all pointers.
template <class Handle, auto Destroy>
using CudaHandle = std::unique_ptr<std::remove_pointer_t<Handle>, CudaDeleter<Handle, Destroy>>;

using CudaStream = CudaHandle<cudaStream_t, cudaStreamDestroy>;

CudaStream make_cuda_stream();

}  // namespace pliant
