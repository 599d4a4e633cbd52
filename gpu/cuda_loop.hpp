#pragma once

#include <functional>

#include "gpu/cuda_profile.hpp"

namespace pliant {

using CudaLoop = CudaHandle<cudaGraphExec_t, cudaGraphExecDestroy>;

/// A graph that repeats what `record` launches on the stream it is given, while `*go` on the GPU is not zero.
CudaLoop record_cuda_loop(const int* go, Lap lap, const std::function<void(cudaStream_t)>& record);

}  // namespace pliant
