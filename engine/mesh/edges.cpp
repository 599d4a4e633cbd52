#include "engine/mesh/edges.hpp"

#include <algorithm>
#include <iterator>

namespace pliant {

std::vector<HalfEdge> sorted_half_edges(std::span<const glm::ivec3> triangles) {
  std::vector<HalfEdge> sides;
  sides.reserve(3 * triangles.size());
  for (int triangle = 0; triangle < std::ssize(triangles); ++triangle) {
    for (int corner = 0; corner < 3; ++corner)
      sides.push_back({triangles[triangle][corner], triangles[triangle][(corner + 1) % 3], triangle});
  }
  std::ranges::stable_sort(sides, {}, &HalfEdge::ends);
  return sides;
}

}  // namespace pliant
