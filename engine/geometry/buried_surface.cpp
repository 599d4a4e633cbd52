#include "engine/geometry/buried_surface.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>
#include <iterator>
#include <vector>

#include "engine/geometry/enclosure.hpp"
#include "engine/geometry/surface_patches.hpp"
#include "engine/mesh/edges.hpp"

namespace pliant {
namespace {

/// Twice the area of the triangle's shadow along x; positive if it faces +x.
double shadow_along_x(const BodyMesh& mesh, glm::ivec3 triangle) {
  const auto [a, b, c] = corners_of(mesh.positions, triangle);
  return glm::cross(b - a, c - a).x;
}

/// A sheet is what edges with exactly two triangles hold together. Its outer side faces one region of space,
/// even where it hangs on another sheet by a vertex or an edge. Of each, the triangle with the largest
/// shadow.
std::vector<glm::ivec3> triangle_of_each_sheet(const BodyMesh& mesh) {
  boost::disjoint_sets_with_storage<> sheets(mesh.triangles.size());
  for_each_edge(mesh.triangles, [&](std::span<const HalfEdge> sides) {
    if (sides.size() == 2) sheets.union_set(sides[0].triangle, sides[1].triangle);
  });

  constexpr glm::ivec3 none(0);  // It casts no shadow.
  std::vector<glm::ivec3> chosen(mesh.triangles.size(), none);
  for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
    const glm::ivec3& triangle = mesh.triangles[index];
    glm::ivec3& best = chosen[sheets.find_set(index)];
    if (std::abs(shadow_along_x(mesh, triangle)) > std::abs(shadow_along_x(mesh, best))) best = triangle;
  }
  std::erase(chosen, none);
  return chosen;
}

}  // namespace

std::optional<glm::dvec3> find_buried_surface(const BodyMesh& mesh, TriangleTree& tree) {
  const std::vector<int> piece_of = surface_patches(mesh, [](int) { return true; });
  std::vector<Bounds> piece_bounds(mesh.positions.size());
  for (int vertex = 0; vertex < std::ssize(piece_of); ++vertex) {
    piece_bounds[piece_of[vertex]].include(mesh.positions[vertex]);
  }

  // The pieces' boxes go into a tree of their own, each as a triangle along its diagonal.
  std::vector<glm::dvec3> box_corners;
  std::vector<glm::ivec3> diagonals;
  for (const int vertex : vertex_of_each_piece(mesh)) {
    const int first = static_cast<int>(box_corners.size());
    box_corners.push_back(piece_bounds[piece_of[vertex]].min);
    box_corners.push_back(piece_bounds[piece_of[vertex]].max);
    diagonals.emplace_back(first, first + 1, first + 1);
  }
  TriangleTree boxes(box_corners, diagonals);

  for (const glm::ivec3& start : triangle_of_each_sheet(mesh)) {
    const auto [a, b, c] = corners_of(mesh.positions, start);
    const glm::dvec3 point =
        glm::clamp((a + b + c) / 3.0, glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c)));

    // Only a piece whose box holds the point can enclose it, so the ray ends with the last such box.
    const Bounds at_point{point, point};
    Bounds ray = at_point;
    boxes.for_each_in(at_point,
                      [&](glm::ivec3 box) { ray.max.x = std::max(ray.max.x, box_corners[box.y].x); });

    bool buried = shadow_along_x(mesh, start) < 0;  // From the outer side, the ray then crosses `start` too.
    tree.for_each_in(ray, [&](glm::ivec3 triangle) {
      if (triangle == start || !within_reach(piece_bounds[piece_of[triangle.x]], at_point, 0)) return;
      if (crosses_ray_along_x(corners_of(mesh.positions, triangle), point)) buried = !buried;
    });
    if (buried) return point;
  }
  return std::nullopt;
}

}  // namespace pliant
