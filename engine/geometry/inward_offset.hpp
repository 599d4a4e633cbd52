#pragma once

#include <glm/vec3.hpp>
#include <span>

namespace pliant {

/// The shortest move of a vertex that takes it at least one unit behind each of its faces, given their inward
/// unit normals. On a face, edge or corner of a box it is exactly one unit behind each, so a face whose
/// vertices all move stays flat. Where no direction is behind them all, the mean of the normals.
glm::dvec3 inward_offset(std::span<const glm::dvec3> normals);

}  // namespace pliant
