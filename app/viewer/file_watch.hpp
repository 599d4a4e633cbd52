#pragma once

#include <chrono>
#include <filesystem>
#include <utility>

namespace pliant {

/// Tells when a file has been saved. It looks a few times a second, which also sees editors that replace the
/// file, and network drives.
class FileWatch {
 public:
  FileWatch() = default;
  /// From the file as it is now.
  explicit FileWatch(std::filesystem::path file) : file_(std::move(file)), known_(stamp()), seen_(known_) {}

  /// True once for each save, when the file has stopped changing.
  bool was_saved();

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

 private:
  using Clock = std::chrono::steady_clock;
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  [[nodiscard]] Stamp stamp() const;

  std::filesystem::path file_;
  Stamp known_, seen_;
  Clock::time_point next_look_;
};

}  // namespace pliant
