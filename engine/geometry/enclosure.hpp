#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "engine/geometry/triangle_tree.hpp"
#include "engine/mesh/body_mesh.hpp"

// Where two surfaces do not meet, one point of each connected piece tells whether it is inside the other.
namespace pliant {

/// One vertex of each connected piece of the surface.
std::vector<int> vertex_of_each_piece(const BodyMesh& mesh);

/// Whether the triangle crosses the ray from `point` towards +x. A ray through an edge or a vertex crosses a
/// surface as often as one just beside it.
bool crosses_ray_along_x(TriangleCorners corners, const glm::dvec3& point);

/// Whether a closed surface encloses a point, which must be further from it than rounding.
bool encloses(TriangleTree& surface, const glm::dvec3& point);

}  // namespace pliant
