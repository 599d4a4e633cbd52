#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>

#include "engine/mesh/body_mesh.hpp"

// VTK's XML formats, for ParaView. A file appears whole or not at all; a failure throws std::system_error.
namespace pliant {

/// Each starts at the body's first vertex.
struct VertexFields {
  std::span<const glm::dvec3> positions, velocities;
  std::span<const float> stresses;
};

/// The simulated vertices and tets or triangles, with displacement, velocity and stress.
void write_vtu(const std::filesystem::path& path, const BodyMesh& mesh, const VertexFields& fields);

struct SeriesEntry {
  double time = 0;
  int part = 0;
  std::string body;
  std::string file;  ///< Beside the collection.
};

void write_pvd(const std::filesystem::path& path, std::span<const SeriesEntry> entries);
/// None if the file is missing, or is no collection.
std::set<std::string> bodies_in_pvd(const std::filesystem::path& path);

}  // namespace pliant
