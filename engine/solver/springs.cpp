#include "engine/solver/springs.hpp"

#include <algorithm>
#include <utility>

#include "engine/mesh/adjacency.hpp"

namespace pliant {

Springs::Springs(Memory& memory, const Layout& layout) {
  if (layout.springs.empty()) return;
  std::vector<Spring> springs;
  for (const auto& [vertex, anchors, weights, stiffness, closing_time] : layout.springs) {
    springs.push_back({{{anchors.x, anchors.y, anchors.z, anchors.w}},
                       to_float4(weights, weights.w),
                       to_float4({0, 0, 0}, stiffness),
                       vertex,
                       static_cast<float>(closing_time)});
  }
  springs_ = {memory, springs};

  const auto first_from = [&](int vertex) {
    return static_cast<int>(std::ranges::lower_bound(springs, vertex, {}, &Spring::vertex) - springs.begin());
  };
  std::vector<Range> by_cluster;
  for (const Range& cluster : layout.cluster_vertices)
    by_cluster.push_back({first_from(cluster.begin), first_from(cluster.end)});
  by_cluster_ = {memory, by_cluster};

  std::vector<std::pair<int, SpringEnd>> by_spring;
  for (int spring = 0; spring < std::ssize(springs); ++spring) {
    springs[spring].visit_ends([&](int vertex, float weight) {
      if (vertex < layout.soft_vertices()) by_spring.emplace_back(vertex, SpringEnd{spring, weight});
    });
  }
  const Lists by_vertex = make_lists(layout.soft_vertices(), [&](const auto& visit) {
    for (int end = 0; end < std::ssize(by_spring); ++end) visit(by_spring[end].first, end);
  });
  std::vector<SpringEnd> ends;
  for (const int end : by_vertex.items) ends.push_back(by_spring[end].second);
  end_starts_ = {memory, by_vertex.starts};
  ends_ = {memory, ends};
}

}  // namespace pliant
