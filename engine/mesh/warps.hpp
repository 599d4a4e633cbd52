#pragma once

#include <vector>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// By triangle, the unit vector in its plane along which threads run: the way that u grows, where the mesh
/// has usable UVs; else the nearest to x; or to z, in a triangle that faces along x.
std::vector<glm::dvec3> find_warps(const BodyMesh& mesh);

}  // namespace pliant
