#include "engine/geometry/enclosure.hpp"

#include <optional>
#include <utility>

#include "engine/geometry/surface_patches.hpp"

namespace pliant {
namespace {

/// Where the segment crosses the plane on which coordinate `axis` is 0; the plane counts as the negative
/// side. The bits do not depend on the order of the ends, so the triangles on an edge agree about it.
std::optional<glm::dvec3> plane_crossing(glm::dvec3 from, glm::dvec3 to, int axis) {
  if (from[axis] > 0) std::swap(from, to);
  if (from[axis] > 0 || to[axis] <= 0) return std::nullopt;
  return from + (to - from) * (from[axis] / (from[axis] - to[axis]));
}

}  // namespace

// With the point as the origin, this cuts the triangle down to a segment in y = 0, and that to a point in z =
// 0.
bool crosses_ray_along_x(TriangleCorners corners, const glm::dvec3& point) {
  for (glm::dvec3& corner : corners) corner -= point;
  std::array<glm::dvec3, 3> ends{};
  int count = 0;
  for (int corner = 0; corner < 3; ++corner) {
    if (const auto end = plane_crossing(corners[corner], corners[(corner + 1) % 3], 1)) ends[count++] = *end;
  }
  if (count == 0) return false;
  const std::optional<glm::dvec3> hit = plane_crossing(ends[0], ends[1], 2);
  return hit && hit->x > 0;
}

std::vector<int> vertex_of_each_piece(const BodyMesh& mesh) {
  const std::vector<int> patches = surface_patches(mesh, [](int) { return true; });
  std::vector<bool> seen(patches.size());
  std::vector<int> vertices;
  for (const glm::ivec3& triangle : mesh.triangles) {
    if (!seen[patches[triangle.x]]) vertices.push_back(triangle.x);
    seen[patches[triangle.x]] = true;
  }
  return vertices;
}

bool encloses(TriangleTree& surface, const glm::dvec3& point) {
  if (!within_reach(surface.bounds(), {point, point}, 0)) return false;
  const Bounds ray{point, {surface.bounds().max.x, point.y, point.z}};
  bool inside = false;
  surface.for_each_in(ray, [&](glm::ivec3 triangle) {
    if (crosses_ray_along_x(corners_of(surface.positions(), triangle), point)) inside = !inside;
  });
  return inside;
}

}  // namespace pliant
