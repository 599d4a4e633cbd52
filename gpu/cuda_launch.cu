#include "gpu/cuda_launch.cuh"

namespace pliant {
namespace {

__global__ void keep_time(Lap lap) { start_block(lap); }

}  // namespace

bool launches_overlap() {
  static const bool overlap = [] {
    cudaFuncAttributes attributes{};
    check_cuda(cudaFuncGetAttributes(&attributes, keep_time), "loading a kernel");
    return attributes.ptxVersion >= 90;
  }();
  return overlap;
}

void start_lap(cudaStream_t stream, Lap lap) { launch(keep_time, 0, 1, stream, lap); }

}  // namespace pliant
