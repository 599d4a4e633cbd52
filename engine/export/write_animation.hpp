#pragma once

#include <string>

#include "engine/export/point_spool.hpp"

// Formats that hold every frame. A file appears whole or not at all; a failure throws std::system_error.
namespace pliant {

/// A body, over frames in which it has one mesh.
struct Take {
  std::string name;
  long first_frame = 0;
  OutputSurface surface;
  PointSpool spool;
};

/// 3ds Max's point cache, which Blender's Mesh Cache modifier reads.
void write_pc2(const std::filesystem::path& path, const Take& take);

/// A USD stage in text, with a mesh for each take. `times` are in seconds, by frame; a time code lasts
/// `time_step`.
void write_usd(const std::filesystem::path& path, std::span<const Take> takes, std::span<const double> times,
               double time_step);

}  // namespace pliant
