#pragma once

#include <filesystem>

#include "engine/mesh/surface.hpp"

namespace pliant {

/// The file's vertices, UVs and polygons, in its order. There is at least one face, and every index is in
/// range. Throws InputError, which names the file and, where one is at fault, the line.
PolygonMesh read_obj(const std::filesystem::path& path);

}  // namespace pliant
