// Takes the place of the CUDA sources in a build without nvcc.
#include "gpu/cuda.hpp"

namespace pliant {

CudaProbe find_cuda_device(int /*threads*/) {
  return {nullptr, "this build has no CUDA; install the CUDA toolkit (12.4 or newer) and build again"};
}

std::unique_ptr<SharedGlBuffer> share_gl_buffer(unsigned /*gl_buffer*/) { return nullptr; }

}  // namespace pliant
