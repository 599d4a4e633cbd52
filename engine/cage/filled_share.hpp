#pragma once

#include "engine/mesh/tet_mesh.hpp"

namespace pliant {

/// The volume within a closed surface that has been through face_outwards(), over that of its cage. Where its
/// parts overlap, they count once, and the result is good to about a hundredth. It is 1 for a surface that is
/// open or holds nothing, as a sheet has no thickness but the cage's.
double filled_share(const BodyMesh& surface, const TetMesh& cage);

}  // namespace pliant
