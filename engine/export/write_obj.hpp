#pragma once

#include <filesystem>
#include <span>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// Writes the shortest digits that read back exactly. The file appears whole or not at all; a failure throws
/// std::system_error. `body_positions` starts at the body's first vertex.
void write_obj(const std::filesystem::path& path, const BodyMesh& mesh,
               std::span<const glm::dvec3> body_positions);

}  // namespace pliant
