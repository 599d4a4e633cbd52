#pragma once

#include <filesystem>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// A solid's vertices and tets, as text in Gmsh's format 2.2, which most programs read. The file appears
/// whole or not at all; a failure throws std::system_error.
void write_gmsh(const std::filesystem::path& path, const BodyMesh& solid);

}  // namespace pliant
