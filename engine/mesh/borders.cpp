#include "engine/mesh/borders.hpp"

#include <map>

#include "engine/mesh/edges.hpp"

namespace pliant {

std::vector<std::vector<int>> border_stretches(const BodyMesh& mesh,
                                               const std::function<bool(int)>& included) {
  std::map<int, std::vector<int>> unwalked;  // The far ends of each vertex's border edges.
  for_each_edge(mesh.triangles, [&](std::span<const HalfEdge> sides) {
    const HalfEdge& side = sides.front();
    if (sides.size() > 1 || !included(side.from) || !included(side.to)) return;
    unwalked[side.from].push_back(side.to);
    unwalked[side.to].push_back(side.from);
  });

  std::vector<std::vector<int>> stretches;
  const auto walk_from = [&](int vertex) {
    std::vector<int>& stretch = stretches.emplace_back(1, vertex);
    while (!unwalked[vertex].empty()) {
      const int next = unwalked[vertex].back();
      unwalked[vertex].pop_back();
      std::erase(unwalked[next], vertex);
      stretch.push_back(vertex = next);
    }
  };
  // Open stretches come first, so that each is walked from one of its ends.
  for (const auto& [vertex, others] : unwalked) {
    if (others.size() % 2 == 1) walk_from(vertex);
  }
  for (const auto& [vertex, others] : unwalked) {
    if (!others.empty()) walk_from(vertex);
  }
  return stretches;
}

}  // namespace pliant
