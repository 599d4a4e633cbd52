#include "engine/mesh/edges.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace pliant {
namespace {

std::pair<int, int> ends(const HalfEdge& side) { return std::minmax(side.from, side.to); }

}  // namespace

std::vector<HalfEdge> sorted_half_edges(std::span<const glm::ivec3> triangles) {
  std::vector<HalfEdge> sides;
  sides.reserve(3 * triangles.size());
  for (int triangle = 0; triangle < std::ssize(triangles); ++triangle) {
    for (int corner = 0; corner < 3; ++corner)
      sides.push_back({triangles[triangle][corner], triangles[triangle][(corner + 1) % 3], triangle});
  }
  std::ranges::stable_sort(sides, {}, ends);
  return sides;
}

std::size_t count_on_first_edge(std::span<const HalfEdge> sorted) {
  std::size_t count = 1;
  while (count < sorted.size() && ends(sorted[count]) == ends(sorted[0])) ++count;
  return count;
}

}  // namespace pliant
