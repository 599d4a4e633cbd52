#pragma once

#include <filesystem>

#include "engine/mesh/surface.hpp"

// Each reader gives the file's vertices, UVs and polygons in its order, with every index in range, or throws
// an InputError that names the file and, where one is at fault, the line.
namespace pliant {

/// By its extension, in any letter case. There is at least one face.
PolygonMesh read_surface(const std::filesystem::path& path);

/// Text or binary. The format has no indices, so equal corners become one vertex, in the order in which they
/// first come.
PolygonMesh read_stl(const std::filesystem::path& path);

/// Text, or binary in either byte order.
PolygonMesh read_ply(const std::filesystem::path& path);

PolygonMesh read_off(const std::filesystem::path& path);

}  // namespace pliant
