#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "engine/export/format.hpp"

namespace pliant {

/// A hidden file that stays beside the frames of a run that is not over: one that was cut short, or that a
/// checkpoint may take further.
struct RunMark {
  std::string scene;  ///< See scene_digest().
  std::set<Format> formats;
  bool finished = false;  ///< Whether it has all the frames that were asked for.
};

/// Empty if the file is missing, or is no mark.
std::optional<RunMark> read_run_mark(const std::filesystem::path& file);
/// Throws std::system_error.
void write_run_mark(const std::filesystem::path& file, const RunMark& mark);

}  // namespace pliant
