#pragma once

#include <algorithm>
#include <glm/vec3.hpp>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

namespace pliant {

/// One side of one triangle, running as the triangle does.
struct HalfEdge {
  int from = 0;
  int to = 0;
  int triangle = 0;

  [[nodiscard]] std::pair<int, int> ends() const { return std::minmax(from, to); }
};

/// The sides of all the triangles, with those on one edge together.
std::vector<HalfEdge> sorted_half_edges(std::span<const glm::ivec3> triangles);

/// Calls visit(sides) for each edge, with the sides of the triangles that meet there.
template <class Visit>
void for_each_edge(std::span<const glm::ivec3> triangles, const Visit& visit) {
  const std::vector<HalfEdge> sorted = sorted_half_edges(triangles);
  const auto same_edge = [](const HalfEdge& a, const HalfEdge& b) { return a.ends() == b.ends(); };
  for (const auto sides : sorted | std::views::chunk_by(same_edge)) visit(std::span<const HalfEdge>(sides));
}

}  // namespace pliant
