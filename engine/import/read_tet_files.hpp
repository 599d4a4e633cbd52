#pragma once

#include <filesystem>

#include "engine/mesh/tet_mesh.hpp"

// Ready tet meshes, in Gmsh's format or TetGen's. That has a .node file of points and an .ele file of tets,
// with the same stem.
namespace pliant {

/// Whether the extension is .msh, .node or .ele, in any letter case.
bool is_tet_file(const std::filesystem::path& path);

/// Reads that file, or the pair of which it is either, and keeps the order of vertices and tets. There is at
/// least one tet, all are positive, and a face has at most one on each side. Throws InputError, which names
/// the file and, where one is at fault, the line.
TetMesh read_tet_files(const std::filesystem::path& path);

/// The same for Gmsh's versions 2.2 and 4.1, as text or binary. Points, lines and faces are left out.
TetMesh read_gmsh(const std::filesystem::path& path);

}  // namespace pliant
