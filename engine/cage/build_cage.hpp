#pragma once

#include "engine/mesh/tet_mesh.hpp"
#include "engine/progress.hpp"

namespace pliant {

/// About `tets` well-shaped tets round a surface that may be open, in pieces or cross itself, and that has
/// been through face_outwards(). Their boundary is clear of itself. Throws InputError.
TetMesh build_cage(const BodyMesh& surface, double tets, const Progress& progress);

}  // namespace pliant
