#pragma once

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// Turns triangles over until neighbours agree, as far as they can: not on a Möbius strip, nor across an edge
/// where three or more meet. A closed piece then faces outwards, and an open one as most of its area did.
void orient_triangles(BodyMesh& mesh);

}  // namespace pliant
