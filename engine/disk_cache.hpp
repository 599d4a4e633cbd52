#pragma once

#include <algorithm>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/user_folders.hpp"

namespace pliant {

/// Results on disk, a file for each problem. Nothing that is wrong with the files or the directory is an
/// error.
class DiskCache {
 public:
  using Parts = std::vector<std::span<const std::byte>>;

  /// A name that differs if any of these bytes do.
  static std::string key(const Parts& inputs);

  /// An empty `directory` keeps nothing.
  explicit DiskCache(std::filesystem::path directory = cache_folder(),
                     std::uintmax_t most_bytes = 2'000'000'000)
      : directory_(std::move(directory)), most_bytes_(most_bytes) {}

  /// Fills the vectors as they were stored. If it returns false, they are untouched.
  template <class... Items>
  bool load(const std::string& key, std::vector<Items>&... vectors) const {
    std::string contents;
    const Parts parts = read(key, contents);
    if (parts.size() != sizeof...(Items)) return false;
    auto part = parts.begin();
    const auto take = [&]<class Item>(std::vector<Item>& vector) {
      vector.resize(part->size() / sizeof(Item));
      std::ranges::copy(*part++, std::as_writable_bytes(std::span(vector)).begin());
    };
    (take(vectors), ...);
    return true;
  }

  /// The file appears whole or not at all. Those used least recently make room.
  template <class... Items>
  void store(const std::string& key, const std::vector<Items>&... vectors) const {
    write(key, {std::as_bytes(std::span(vectors))...});
  }

 private:
  /// The parts lie in `contents`. There are none if the file is missing or damaged.
  Parts read(const std::string& key, std::string& contents) const;
  void write(const std::string& key, const Parts& parts) const;
  [[nodiscard]] std::filesystem::path file(const std::string& key) const;

  std::filesystem::path directory_;
  std::uintmax_t most_bytes_;
};

}  // namespace pliant
