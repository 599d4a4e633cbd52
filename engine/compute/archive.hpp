#pragma once

#include <vector>

#include "engine/compute/buffer.hpp"

namespace pliant {

/// Saves state to bytes, or restores it from them, so that a class lists its state once for both.
/// The bytes are for the same model, device and build: they are not a file format.
class Archive {
 public:
  static Archive saving_to(std::vector<std::byte>& bytes) { return {&bytes, {}}; }
  static Archive restoring_from(std::span<const std::byte> bytes) { return {nullptr, bytes}; }

  [[nodiscard]] bool restores() const { return saved_ == nullptr; }

  template <class T>
  void keep(T& value) {
    keep_all(std::span(&value, 1));
  }

  template <class T>
  void keep(std::vector<T>& values) {
    std::size_t size = values.size();
    keep(size);
    values.resize(size);
    keep_all(std::span(values));
  }

  /// The first `count` items. The buffer must have room for them.
  template <class T>
  void keep(Buffer<T>& buffer, long count) {
    if (count == 0) return;
    std::vector<T> values(count);
    if (saved_ != nullptr) buffer.download(values);
    keep_all(std::span(values));
    if (saved_ == nullptr) buffer.upload(values);
  }

  template <class T>
  void keep(Buffer<T>& buffer) {
    keep(buffer, buffer.size());
  }

 private:
  Archive(std::vector<std::byte>* saved, std::span<const std::byte> unread)
      : saved_(saved), unread_(unread) {}

  template <class T>
  void keep_all(std::span<T> values) {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::span<std::byte> bytes = std::as_writable_bytes(values);
    if (saved_ != nullptr) {
      saved_->insert(saved_->end(), bytes.begin(), bytes.end());
    } else {
      std::ranges::copy(unread_.first(bytes.size()), bytes.begin());
      unread_ = unread_.subspan(bytes.size());
    }
  }

  std::vector<std::byte>* saved_;
  std::span<const std::byte> unread_;
};

}  // namespace pliant
