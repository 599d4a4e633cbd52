#pragma once

#include <memory>
#include <string>

#include "engine/solver/device.hpp"

// The program's whole view of CUDA. A build without nvcc has these too, and finds no GPU.
namespace pliant {

struct CudaProbe {
  std::shared_ptr<Device> device;  ///< Null where no GPU can be used.
  std::string reason;              ///< Why not.
};

/// `threads` are the host's, for work such as cloth's modes; 0 takes every core.
CudaProbe find_cuda_device(int threads = 0);

/// An OpenGL buffer that CUDA writes without a trip through the host. Use it on the GL thread only.
class SharedGlBuffer {
 public:
  virtual ~SharedGlBuffer() = default;
  /// `source` is in the CUDA device's memory, has been waited for, and is no larger than the GL buffer.
  virtual void copy_from(const Buffer<Float4>& source) = 0;
};

/// Null where CUDA cannot register the buffer (WSL2, software GL, a display on another GPU).
std::unique_ptr<SharedGlBuffer> share_gl_buffer(unsigned gl_buffer);

}  // namespace pliant
