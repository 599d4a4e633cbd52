#include "engine/drive/patch.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <glm/geometric.hpp>

namespace pliant {

int nearest_vertex(std::span<const glm::dvec3> positions, const glm::dvec3& point) {
  const auto distance = [&](const glm::dvec3& position) { return glm::distance(position, point); };
  return static_cast<int>(std::ranges::min_element(positions, {}, distance) - positions.begin());
}

std::vector<int> patch_vertices(const BodyMesh& mesh, std::span<const glm::dvec3> positions,
                                const glm::dvec3& centre, double radius) {
  std::vector<bool> in_ball;
  for (const glm::dvec3& position : positions) in_ball.push_back(glm::distance(position, centre) < radius);

  boost::disjoint_sets_with_storage<> pieces(positions.size());
  for_each_cell(mesh, [&](std::span<const int> corners) {
    int first = -1;
    for (const int corner : corners) {
      if (!in_ball[corner]) continue;
      if (first < 0) first = corner;
      pieces.union_set(first, corner);
    }
  });

  const auto taken = pieces.find_set(nearest_vertex(positions, centre));
  std::vector<int> vertices;
  for (int vertex = 0; vertex < std::ssize(positions); ++vertex) {
    if (pieces.find_set(vertex) == taken) vertices.push_back(vertex);
  }
  return vertices;
}

}  // namespace pliant
