#include "gpu/cuda_handles.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace pliant {

void check_cuda(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Or the next launch would report it again.
  throw std::runtime_error(fmt::format("CUDA failed in {}: {}; `--device cpu` runs without the GPU", doing,
                                       cudaGetErrorString(status)));
}

CudaStream make_cuda_stream() {
  cudaStream_t stream = nullptr;
  check_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  return CudaStream(stream);
}

}  // namespace pliant
