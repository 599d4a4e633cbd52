#pragma once

#include <string>

#include "engine/export/point_cache.hpp"

namespace pliant {

/// A body, over frames in which it has one mesh.
struct Take {
  std::string name;
  OutputSurface surface;
  PointCache cache;
};

/// A USD stage in text, with a mesh for each take. `times` are in seconds, by frame; a time code lasts
/// `time_step`. The file appears whole or not at all; a failure throws std::system_error.
void write_usd(const std::filesystem::path& path, std::span<const Take> takes, std::span<const double> times,
               double time_step);

}  // namespace pliant
