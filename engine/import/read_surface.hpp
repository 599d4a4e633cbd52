#pragma once

#include <filesystem>

#include "engine/mesh/surface.hpp"

// Each reader gives the file's vertices, UVs and polygons in its order, with every index in range, or throws
// an InputError that names the file and, where one is at fault, the line.
namespace pliant {

/// By its extension, in any letter case. There is at least one face.
PolygonMesh read_surface(const std::filesystem::path& path);

/// Whether its format has a unit, so that read_surface() gives metres.
bool states_its_unit(const std::filesystem::path& path);

/// Refuses more than `max_triangles`. Readers call it as soon as they know that the file has at least
/// `count`.
void check_triangles_of_file(const std::filesystem::path& path, std::size_t count);

/// Text or binary. The format has no indices, so equal corners become one vertex, in the order in which they
/// first come.
PolygonMesh read_stl(const std::filesystem::path& path);

/// Text, or binary in either byte order.
PolygonMesh read_ply(const std::filesystem::path& path);

PolygonMesh read_off(const std::filesystem::path& path);

}  // namespace pliant
