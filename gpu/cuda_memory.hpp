#pragma once

#include <mutex>
#include <vector>

#include "engine/compute/buffer.hpp"
#include "gpu/cuda_moves.hpp"

namespace pliant {

/// The GPU's memory, and the one stream that orders all work on it.
class CudaMemory final : public Memory {
 public:
  CudaMemory();
  ~CudaMemory() override;

  void* allocate(std::size_t bytes) override;
  void release(void* block, std::size_t bytes) noexcept override;
  void upload(void* target, const void* host, std::size_t bytes) override;
  void request(void* host, const void* source, std::size_t bytes) override;
  void wait() override;
  void copy(void* target, const void* source, std::size_t bytes) override;
  void zero(void* target, std::size_t bytes) override;

  /// What is launched on it comes after all earlier calls.
  [[nodiscard]] cudaStream_t stream();
  CudaProfile& profile() { return profile_; }

 private:
  struct Arrival {
    void* host;
    const std::byte* staged;
    std::size_t bytes;
  };

  // These need the mutex.
  void add(void* target, const void* source, std::size_t bytes);
  template <class Work>
  void or_drop_requests(const Work& work);
  void flush();
  void drain();
  std::byte* stage(std::size_t bytes);
  void transfer(void* target, const void* source, std::size_t bytes);

  static constexpr std::size_t staging_bytes = 4 << 20;

  CudaStream stream_ = make_cuda_stream();
  CudaProfile profile_{stream_.get()};
  Moves moves_;
  /// Pinned, and mapped for kernels. None of it is used again until the stream has caught up.
  CudaHandle<std::byte*, cudaFreeHost> staging_;
  std::size_t staged_ = 0;
  std::vector<Arrival> arrivals_;
  std::mutex mutex_;
};

}  // namespace pliant
