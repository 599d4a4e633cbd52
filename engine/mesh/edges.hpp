#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace pliant {

/// One side of one triangle, running as the triangle does.
struct HalfEdge {
  int from = 0;
  int to = 0;
  int triangle = 0;
};

/// The sides of all the triangles, with those on one edge together.
std::vector<HalfEdge> sorted_half_edges(std::span<const glm::ivec3> triangles);

/// How many of `sorted`, from its first on, lie on one edge.
std::size_t count_on_first_edge(std::span<const HalfEdge> sorted);

/// Calls visit(sides) for each edge, with the sides of the triangles that meet there.
template <class Visit>
void for_each_edge(std::span<const glm::ivec3> triangles, const Visit& visit) {
  const std::vector<HalfEdge> sorted = sorted_half_edges(triangles);
  for (std::span<const HalfEdge> rest = sorted; !rest.empty();) {
    const std::size_t count = count_on_first_edge(rest);
    visit(rest.first(count));
    rest = rest.subspan(count);
  }
}

}  // namespace pliant
