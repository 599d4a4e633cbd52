#pragma once

#include <span>
#include <vector>

#include "engine/mesh/body_mesh.hpp"

// The part of a soft body that a tool takes. All positions and vertices here are the body's own.
namespace pliant {

int nearest_vertex(std::span<const glm::dvec3> positions, const glm::dvec3& point);

/// In rising order: the vertex nearest to `centre`, and all that the mesh joins to it without leaving the
/// ball. So a patch on one leg spares the other, and one on a fold of cloth spares the layer beneath.
std::vector<int> patch_vertices(const BodyMesh& mesh, std::span<const glm::dvec3> positions,
                                const glm::dvec3& centre, double radius);

/// Calls visit(corners) for each tet of a solid, or each triangle of anything else.
template <class Visit>
void for_each_cell(const BodyMesh& mesh, const Visit& visit) {
  for (const glm::ivec4& tet : mesh.tets) visit(std::span<const int>(&tet.x, 4));
  if (!mesh.tets.empty()) return;
  for (const glm::ivec3& triangle : mesh.triangles) visit(std::span<const int>(&triangle.x, 3));
}

}  // namespace pliant
