#pragma once

#include <cstddef>
#include <mutex>
#include <utility>
#include <vector>

#include "engine/compute/buffer.hpp"

namespace pliant {

/// Memory that behaves like a GPU's, only stricter: host code that touches it faults, and what has not been
/// written, has been released, or has been requested and not waited for, reads as NaN or -1. Addresses are
/// never reused.
class GuardedMemory final : public Memory {
 public:
  /// Makes the memory accessible while it lives. It does not nest.
  class Access {
   public:
    explicit Access(GuardedMemory& memory);
    ~Access();

   private:
    GuardedMemory& memory_;
    std::scoped_lock<std::mutex> lock_;
  };

  GuardedMemory();
  ~GuardedMemory() override;

  void* allocate(std::size_t bytes) override;
  void release(void* block, std::size_t bytes) noexcept override;
  void upload(void* target, const void* host, std::size_t bytes) override;
  void request(void* host, const void* source, std::size_t bytes) override;
  void wait() override;
  void copy(void* target, const void* source, std::size_t bytes) override;
  void zero(void* target, std::size_t bytes) override;

  /// What would keep a GPU waiting for the host, so far.
  long waits = 0;
  std::size_t bytes_moved = 0;

 private:
  void fill(void* target, std::size_t bytes, std::byte value);

  std::byte* arena_;
  std::size_t used_ = 0;
  std::vector<std::pair<std::byte*, std::vector<std::byte>>> arrivals_;
  std::mutex mutex_;
};

}  // namespace pliant
