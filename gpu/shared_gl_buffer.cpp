#include <cuda_gl_interop.h>

#include "gpu/cuda.hpp"
#include "gpu/cuda_handles.hpp"

namespace pliant {
namespace {

class RegisteredBuffer final : public SharedGlBuffer {
 public:
  explicit RegisteredBuffer(cudaGraphicsResource_t resource) : resource_(resource) {}

  // On a stream of its own, so that drawing never waits for a step. Unmapping orders later GL calls after it.
  void copy_from(const Buffer<Float4>& source) override {
    cudaGraphicsResource_t resource = resource_.get();
    check_cuda(cudaGraphicsMapResources(1, &resource, stream_.get()), "mapping an OpenGL buffer");
    void* target = nullptr;
    std::size_t room = 0;
    cudaError_t status = cudaGraphicsResourceGetMappedPointer(&target, &room, resource);
    if (status == cudaSuccess) {
      status = cudaMemcpyAsync(target, source.span().data, std::min(room, source.size() * sizeof(Float4)),
                               cudaMemcpyDeviceToDevice, stream_.get());
    }
    check_cuda(cudaGraphicsUnmapResources(1, &resource, stream_.get()), "unmapping an OpenGL buffer");
    check_cuda(status, "copying to an OpenGL buffer");
    check_cuda(cudaStreamSynchronize(stream_.get()),
               "copying to an OpenGL buffer");  // `source` is free again.
  }

 private:
  CudaHandle<cudaGraphicsResource_t, cudaGraphicsUnregisterResource> resource_;
  CudaStream stream_ = make_cuda_stream();
};

}  // namespace

std::unique_ptr<SharedGlBuffer> share_gl_buffer(unsigned gl_buffer) {
  cudaGraphicsResource_t resource = nullptr;
  if (cudaGraphicsGLRegisterBuffer(&resource, gl_buffer, cudaGraphicsRegisterFlagsWriteDiscard) !=
      cudaSuccess) {
    cudaGetLastError();
    return nullptr;
  }
  return std::make_unique<RegisteredBuffer>(resource);
}

}  // namespace pliant
