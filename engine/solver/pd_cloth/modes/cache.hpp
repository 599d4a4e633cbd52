#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/solver/pd_cloth/modes.hpp"
#include "engine/user_folders.hpp"

namespace pliant::modal {

/// Modes on disk, a file for each problem. Nothing that is wrong with the files or the directory is an error.
class Cache {
 public:
  /// A name that differs if any of these bytes do.
  static std::string key(const std::vector<std::span<const std::byte>>& inputs);

  /// An empty `directory` keeps nothing.
  explicit Cache(std::filesystem::path directory = cache_folder(), std::uintmax_t most_bytes = 2'000'000'000)
      : directory_(std::move(directory)), most_bytes_(most_bytes) {}

  /// Fills `modes`, whose vectors have the sizes expected. If it returns false, they may hold anything.
  bool load(const std::string& key, Modes& modes) const;

  /// The file appears whole or not at all. Those used least recently make room.
  void store(const std::string& key, const Modes& modes) const;

 private:
  [[nodiscard]] std::filesystem::path file(const std::string& key) const;

  std::filesystem::path directory_;
  std::uintmax_t most_bytes_;
};

}  // namespace pliant::modal
