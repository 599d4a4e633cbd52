#pragma once

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// Turns triangles so that the surface winds once round its material. As orient_triangles(), and then a
/// closed piece within an odd number of others faces inwards, round a cavity.
void face_outwards(BodyMesh& surface);

}  // namespace pliant
