#include "engine/solver/pbng/colouring.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace pliant {
namespace {

constexpr int uncoloured = -1;

Lists add_springs(Lists mesh, const Layout& layout) {
  if (layout.springs.empty()) return mesh;
  return make_lists(mesh.size(), [&](const auto& visit) {
    for (int vertex = 0; vertex < mesh.size(); ++vertex) {
      for (const int other : mesh[vertex]) visit(vertex, other);
    }
    for (const Layout::Spring& spring : layout.springs) {
      const std::array ends = {spring.vertex, spring.anchors.x, spring.anchors.y, spring.anchors.z,
                               spring.anchors.w};
      for (int pair = 0; pair < 25 && spring.anchors.x < mesh.size(); ++pair) {
        if (pair / 5 != pair % 5) visit(ends[pair / 5], ends[pair % 5]);
      }
    }
  });
}

/// The least colour, from `first` on, that none of these vertices has.
int least_free(std::span<const int> vertices, const std::vector<int>& colours, int first) {
  for (;; first += 64) {
    std::uint64_t taken = 0;
    for (const int vertex : vertices) {
      if (colours[vertex] >= first && colours[vertex] < first + 64)
        taken |= std::uint64_t{1} << (colours[vertex] - first);
    }
    if (~taken != 0) return first + std::countr_one(taken);
  }
}

}  // namespace

Colouring::Colouring(const Layout& layout, const Lists& stars, std::vector<bool> swept)
    : neighbours_(add_springs(neighbours_by_vertex(layout.tets, stars), layout)),
      swept_(std::move(swept)),
      colours_(neighbours_.size(), uncoloured) {
  colour_all();
}

// Brélaz's rule: next comes the vertex that sees most colours. It finds four wherever four are enough.
void Colouring::colour_all() {
  std::vector<std::uint64_t> seen(colours_.size());
  std::array<std::vector<int>, 65> waiting;  // By the colours seen, as they were when each joined.
  for (int vertex = neighbours_.size() - 1; vertex >= 0; --vertex) waiting[0].push_back(vertex);
  for (int most = 0; most >= 0;) {
    if (waiting[most].empty()) {
      --most;
      continue;
    }
    const int vertex = waiting[most].back();
    waiting[most].pop_back();
    if (colours_[vertex] != uncoloured) continue;
    const int colour = colours_[vertex] = least_free(neighbours_[vertex], colours_, 0);
    lasting_count_ = std::max(lasting_count_, colour + 1);
    const std::uint64_t bit = std::uint64_t{1} << colour % 64;
    for (const int other : neighbours_[vertex]) {
      if (colours_[other] != uncoloured || (seen[other] & bit) != 0) continue;
      const int count = std::popcount(seen[other] |= bit);
      waiting[count].push_back(other);
      most = std::max(most, count);
    }
  }
}

const Lists& Colouring::recolour(std::span<const Int4> contacts) {
  for (const auto& [vertex, colour] : changed_) colours_[vertex] = colour;
  changed_.clear();

  partners_.clear();
  for (const Int4& contact : contacts) {
    for (const int a : contact.at) {
      for (const int b : contact.at) {
        if (a != b && is_swept(a) && is_swept(b)) partners_.emplace_back(a, b);
      }
    }
  }
  std::ranges::sort(partners_);

  int count = 0;
  for (auto next = partners_.begin(); next != partners_.end();) {
    const int vertex = next->first;
    for (others_.clear(); next != partners_.end() && next->first == vertex; ++next)
      others_.push_back(next->second);
    if (std::ranges::none_of(others_, [&](int other) { return colours_[other] == colours_[vertex]; }))
      continue;
    others_.insert(others_.end(), neighbours_[vertex].begin(), neighbours_[vertex].end());
    changed_.emplace_back(vertex,
                          std::exchange(colours_[vertex], least_free(others_, colours_, lasting_count_)));
    count = std::max(count, colours_[vertex] + 1 - lasting_count_);
  }
  added_.assign(count, [&](const auto& visit) {
    for (const auto& [vertex, lasting] : changed_) visit(colours_[vertex] - lasting_count_, vertex);
  });
  return added_;
}

}  // namespace pliant
