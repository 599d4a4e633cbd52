#include "engine/geometry/self_overlap.hpp"

#include <algorithm>
#include <glm/vector_relational.hpp>
#include <optional>
#include <tuple>

#include "engine/error.hpp"
#include "engine/geometry/buried_surface.hpp"
#include "engine/geometry/overlap_error.hpp"
#include "engine/geometry/triangle_pair.hpp"

namespace pliant {
namespace {

/// Far above rounding, and a hundredth of the narrowest gaps that the barrier leaves.
constexpr double reach_per_edge = 1e-7;

double longest_edge(const TriangleCorners& corners) {
  const auto& [a, b, c] = corners;
  return std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
}

/// meeting_place in the frame of the pair itself, so that neither its size nor its position matters.
std::optional<glm::dvec3> meeting_in_own_frame(TriangleCorners first, TriangleCorners second, double unit) {
  if (!within_reach(bounds_of(first), bounds_of(second), reach_per_edge * unit)) return std::nullopt;
  const glm::dvec3 origin = first[0];
  if (unit == 0) return origin;
  for (glm::dvec3& corner : first) corner = (corner - origin) / unit;
  for (glm::dvec3& corner : second) corner = (corner - origin) / unit;
  const std::optional<glm::dvec3> place = meeting_place(first, second, reach_per_edge);
  if (!place) return std::nullopt;
  return origin + *place * unit;
}

/// The edge that does not have `vertex`, as a triangle without area.
glm::ivec3 edge_opposite(glm::ivec3 triangle, int vertex) {
  if (triangle.x == vertex) return {triangle.y, triangle.z, triangle.z};
  if (triangle.y == vertex) return {triangle.z, triangle.x, triangle.x};
  return {triangle.x, triangle.y, triangle.y};
}

std::optional<glm::dvec3> meeting_beyond_shared_vertices(std::span<const glm::dvec3> positions, glm::ivec3 a,
                                                         glm::ivec3 b) {
  int shared_count = 0;
  int shared = 0;
  for (const int vertex : {a.x, a.y, a.z}) {
    if (!glm::any(glm::equal(b, glm::ivec3(vertex)))) continue;
    ++shared_count;
    shared = vertex;
  }
  // Triangles on one edge meet only by folding flat, and then one of them touches the other's neighbour.
  if (shared_count > 1) return std::nullopt;

  const double unit =
      std::min(longest_edge(corners_of(positions, a)), longest_edge(corners_of(positions, b)));
  const auto meeting = [&](glm::ivec3 first, glm::ivec3 second) {
    return meeting_in_own_frame(corners_of(positions, first), corners_of(positions, second), unit);
  };
  if (shared_count == 0) return meeting(a, b);
  // An intersection that reaches beyond the shared vertex ends on an edge opposite it.
  if (const auto place = meeting(edge_opposite(a, shared), b)) return place;
  return meeting(edge_opposite(b, shared), a);
}

}  // namespace

void for_each_self_meeting(const BodyMesh& mesh,
                           const std::function<void(glm::ivec3, glm::ivec3, const glm::dvec3&)>& visit) {
  if (mesh.triangles.empty()) return;
  double longest = 0;
  for (const glm::ivec3& triangle : mesh.triangles) {
    longest = std::max(longest, longest_edge(corners_of(mesh.positions, triangle)));
  }

  TriangleTree tree(mesh.positions, mesh.triangles);
  tree.for_each_pair(tree, reach_per_edge * longest, [&](glm::ivec3 a, glm::ivec3 b) {
    if (std::tie(a.x, a.y, a.z) >= std::tie(b.x, b.y, b.z)) return;  // Each pair comes in both orders.
    if (const auto place = meeting_beyond_shared_vertices(mesh.positions, a, b)) visit(a, b, *place);
  });
}

void check_no_self_overlap(const std::string& body_name, const BodyMesh& mesh) {
  for_each_self_meeting(mesh, [&](glm::ivec3 /*a*/, glm::ivec3 /*b*/, const glm::dvec3& place) {
    throw OverlapError(
        place,
        fmt::format("body '{}' overlaps itself: its surface crosses or touches itself near {}; part it there",
                    body_name, place_text(place)));
  });

  if (mesh.tets.empty()) return;
  TriangleTree tree(mesh.positions, mesh.triangles);
  if (const std::optional<glm::dvec3> place = find_buried_surface(mesh, tree)) {
    throw OverlapError(
        *place,
        fmt::format(
            "body '{}' overlaps itself: a piece of it lies inside another, at {}; move that piece out",
            body_name, place_text(*place)));
  }
}

}  // namespace pliant
