#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "engine/compute/span.hpp"

namespace pliant {

/// The memory that an executor's kernels work on. Calls take effect in order with its kernels.
class Memory {
 public:
  virtual ~Memory() = default;
  /// Aligned to 64 bytes, with unspecified contents. Every call here accepts zero bytes.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* block, std::size_t bytes) noexcept = 0;
  /// The host's bytes may be reused as soon as this returns.
  virtual void upload(void* target, const void* host, std::size_t bytes) = 0;
  /// The host's bytes are unspecified, and must stay where they are, until the next wait().
  virtual void request(void* host, const void* source, std::size_t bytes) = 0;
  /// For all earlier work. It takes a GPU as long as several kernels, so make one serve many requests.
  virtual void wait() = 0;
  virtual void copy(void* target, const void* source, std::size_t bytes) = 0;
  virtual void zero(void* target, std::size_t bytes) = 0;

  /// In all its Buffers.
  std::atomic<std::size_t> bytes_held = 0;
};

/// Owns an array in a Memory, which must outlive it.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;

  /// With unspecified contents.
  Buffer(Memory& memory, long size)
      : block_(static_cast<T*>(memory.allocate(size * sizeof(T))), Release{&memory, size}) {
    memory.bytes_held += size * sizeof(T);
  }

  Buffer(Memory& memory, const std::vector<T>& values) : Buffer(memory, std::ssize(values)) {
    upload(values);
  }

  [[nodiscard]] long size() const { return block_ ? block_.get_deleter().size : 0; }
  [[nodiscard]] Span<T> span() const { return {block_.get(), size()}; }
  [[nodiscard]] Memory& memory() const { return *block_.get_deleter().memory; }

  static Buffer zeroed(Memory& memory, long size) {
    Buffer buffer(memory, size);
    buffer.clear();
    return buffer;
  }

  /// Makes room for `count` items. Returns whether it had to move, which loses the contents.
  bool reserve(Memory& memory, long count) {
    if (block_ && count <= size()) return false;
    block_.reset();
    *this = Buffer(memory, count + count / 2 + 64);
    return true;
  }

  void clear() { memory().zero(block_.get(), size() * sizeof(T)); }

  void copy_from(const Buffer& source, long count) {
    memory().copy(span().run(0, count), source.span().run(0, count), count * sizeof(T));
  }

  /// Fills the buffer from `first` on.
  void upload(std::span<const T> values, long first = 0) {
    assert(first + std::ssize(values) <= size());
    memory().upload(block_.get() + first, values.data(), values.size_bytes());
  }

  /// See Memory::request.
  void request(std::span<T> values, long first = 0) const {
    assert(first + std::ssize(values) <= size());
    memory().request(values.data(), block_.get() + first, values.size_bytes());
  }

  void download(std::span<T> values, long first = 0) const {
    request(values, first);
    memory().wait();
  }

  [[nodiscard]] T read(long index = 0) const {
    T value;
    download({&value, 1}, index);
    return value;
  }

  [[nodiscard]] std::vector<T> to_vector() const {
    std::vector<T> values(size());
    download(values);
    return values;
  }

 private:
  struct Release {
    Memory* memory;
    long size;
    void operator()(T* block) const {
      memory->bytes_held -= size * sizeof(T);
      memory->release(block, size * sizeof(T));
    }
  };

  std::unique_ptr<T, Release> block_{nullptr, Release{nullptr, 0}};
};

}  // namespace pliant
