#include "engine/compute/guarded_memory.hpp"

#include <sys/mman.h>

#include <new>

namespace pliant {
namespace {

constexpr std::size_t arena_bytes = std::size_t{1} << 33;  // Address space; pages come when touched.
constexpr std::size_t alignment = 64;
constexpr std::byte poison{0xFF};

}  // namespace

GuardedMemory::Access::Access(GuardedMemory& memory) : memory_(memory), lock_(memory.mutex_) {
  mprotect(memory_.arena_, memory_.used_, PROT_READ | PROT_WRITE);
}

GuardedMemory::Access::~Access() { mprotect(memory_.arena_, memory_.used_, PROT_NONE); }

GuardedMemory::GuardedMemory()
    : arena_(static_cast<std::byte*>(
          mmap(nullptr, arena_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  if (arena_ == MAP_FAILED) throw std::bad_alloc();
}

GuardedMemory::~GuardedMemory() { munmap(arena_, arena_bytes); }

void* GuardedMemory::allocate(std::size_t bytes) {
  const std::size_t with_margin = (bytes / alignment + 2) * alignment;
  std::byte* block = nullptr;
  {
    const std::scoped_lock lock(mutex_);
    if (with_margin > arena_bytes - used_) throw std::bad_alloc();
    block = arena_ + used_;
    used_ += with_margin;
  }
  fill(block, with_margin, poison);
  return block;
}

void GuardedMemory::release(void* block, std::size_t bytes) noexcept { fill(block, bytes, poison); }

void GuardedMemory::upload(void* target, const void* host, std::size_t bytes) {
  copy(target, host, bytes);
  bytes_moved += bytes;
}

void GuardedMemory::request(void* host, const void* source, std::size_t bytes) {
  const Access access(*this);
  const auto* first = static_cast<const std::byte*>(source);
  arrivals_.emplace_back(static_cast<std::byte*>(host), std::vector(first, first + bytes));
  std::fill_n(static_cast<std::byte*>(host), bytes, poison);
  bytes_moved += bytes;
}

void GuardedMemory::wait() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [host, bytes] : std::exchange(arrivals_, {})) std::ranges::copy(bytes, host);
  ++waits;
}

void GuardedMemory::copy(void* target, const void* source, std::size_t bytes) {
  const Access access(*this);
  std::copy_n(static_cast<const std::byte*>(source), bytes, static_cast<std::byte*>(target));
}

void GuardedMemory::zero(void* target, std::size_t bytes) { fill(target, bytes, std::byte{0}); }

void GuardedMemory::fill(void* target, std::size_t bytes, std::byte value) {
  const Access access(*this);
  std::fill_n(static_cast<std::byte*>(target), bytes, value);
}

}  // namespace pliant
