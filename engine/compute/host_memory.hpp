#pragma once

#include "engine/compute/buffer.hpp"

namespace pliant {

/// The heap.
class HostMemory final : public Memory {
 public:
  void* allocate(std::size_t bytes) override;
  void release(void* block, std::size_t bytes) noexcept override;
  void upload(void* target, const void* host, std::size_t bytes) override { copy(target, host, bytes); }
  void request(void* host, const void* source, std::size_t bytes) override { copy(host, source, bytes); }
  void wait() override {}
  void copy(void* target, const void* source, std::size_t bytes) override;
  void zero(void* target, std::size_t bytes) override;
};

}  // namespace pliant
