#include "engine/mesh/measure.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

#include "engine/mesh/bounds.hpp"
#include "engine/mesh/edges.hpp"
#include "engine/mesh/tet_mesh.hpp"

namespace pliant {

double mean_surface_edge(const BodyMesh& mesh) {
  double total = 0;
  for (const glm::ivec3& triangle : mesh.triangles) {
    const auto& x = mesh.positions;
    total += glm::distance(x[triangle.x], x[triangle.y]) + glm::distance(x[triangle.y], x[triangle.z]) +
             glm::distance(x[triangle.z], x[triangle.x]);
  }
  return total / static_cast<double>(3 * mesh.triangles.size());
}

std::vector<double> vertex_sizes(const BodyMesh& mesh) {
  std::vector<double> sizes(mesh.positions.size());
  for (const glm::ivec4& tet : mesh.tets) {
    const double volume = signed_volume(corners_of(mesh.positions, tet));
    for (int corner = 0; corner < 4; ++corner) sizes[tet[corner]] += volume / 4;
  }
  if (!mesh.tets.empty()) return sizes;
  for (const glm::ivec3& triangle : mesh.triangles) {
    const double area = glm::length(area_normal(mesh.positions, triangle)) / 2;
    for (int corner = 0; corner < 3; ++corner) sizes[triangle[corner]] += area / 3;
  }
  return sizes;
}

double wound_volume(const BodyMesh& mesh) {
  const glm::dvec3 centre = bounds_of(mesh.positions).centre();
  double volume = 0;
  for (const glm::ivec3& triangle : mesh.triangles)
    volume += glm::dot(area_normal(mesh.positions, triangle), mesh.positions[triangle.x] - centre);
  return volume / 6;
}

bool is_flat(const BodyMesh& mesh) {
  const std::vector<glm::dvec3>& points = mesh.positions;
  const glm::ivec3 largest =
      std::ranges::max(mesh.triangles, {}, [&](glm::ivec3 t) { return glm::length(area_normal(points, t)); });
  const glm::dvec3 normal = glm::normalize(area_normal(points, largest));
  const double limit = 1e-6 * bounds_of(points).diagonal();
  return std::ranges::all_of(points, [&](const glm::dvec3& point) {
    return std::abs(glm::dot(point - points[largest.x], normal)) < limit;
  });
}

bool is_closed(const BodyMesh& mesh) {
  if (!mesh.tets.empty()) return true;
  bool closed = true;
  for_each_edge(mesh.triangles, [&](std::span<const HalfEdge> sides) { closed &= sides.size() % 2 == 0; });
  return closed;
}

}  // namespace pliant
