#pragma once

#include <glm/geometric.hpp>
#include <span>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// A triangle's normal, twice as long as its area.
inline glm::dvec3 area_normal(std::span<const glm::dvec3> x, glm::ivec3 triangle) {
  return glm::cross(x[triangle.y] - x[triangle.x], x[triangle.z] - x[triangle.x]);
}

double mean_surface_edge(const BodyMesh& mesh);

/// By vertex: the volume of its tets or, without any, the area of its triangles, in a share for each corner.
std::vector<double> vertex_sizes(const BodyMesh& mesh);

/// The integral of the triangles' winding number: the volume within, if they close round it and face
/// outwards.
double wound_volume(const BodyMesh& mesh);

/// Whether the surface lies in one plane, within a millionth of its size.
bool is_flat(const BodyMesh& mesh);

/// Whether the surface has an inside: an even number of its triangles meet at every edge.
bool is_closed(const BodyMesh& mesh);

}  // namespace pliant
