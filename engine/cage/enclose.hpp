#pragma once

#include <span>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// Moves a solid's boundary outwards, by at most `most`, until the points that jutted through it are within.
/// It holds back wherever the boundary would meet itself, or a tet would be flattened. Returns whether the
/// boundary is then clear of itself.
bool enclose(BodyMesh& solid, std::span<const glm::dvec3> points, double most);

}  // namespace pliant
