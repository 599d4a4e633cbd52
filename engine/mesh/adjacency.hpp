#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

namespace pliant {

/// A list of numbers for each of some owners, end to end.
struct Lists {
  std::vector<int> starts{0};
  std::vector<int> items;

  [[nodiscard]] int size() const { return static_cast<int>(starts.size()) - 1; }
  [[nodiscard]] std::span<const int> operator[](int owner) const {
    return {items.begin() + starts[owner], items.begin() + starts[owner + 1]};
  }

  /// Groups the pairs that for_each_pair(visit) gives, twice over, as visit(owner, item). It keeps their
  /// order.
  template <class ForEachPair>
  void assign(long owners, const ForEachPair& for_each_pair) {
    starts.assign(owners + 2, 0);
    for_each_pair([&](int owner, int /*item*/) { ++starts[owner + 2]; });
    for (long owner = 0; owner <= owners; ++owner) starts[owner + 1] += starts[owner];
    items.resize(starts.back());
    for_each_pair([&](int owner, int item) { items[starts[owner + 1]++] = item; });
    starts.pop_back();
  }
};

/// See Lists::assign.
template <class ForEachPair>
Lists make_lists(long owners, const ForEachPair& for_each_pair) {
  Lists lists;
  lists.assign(owners, for_each_pair);
  return lists;
}

Lists tets_by_vertex(std::span<const glm::ivec4> tets, long vertices);

/// The other corners of each vertex's tets. `stars` are the tets by vertex.
Lists neighbours_by_vertex(std::span<const glm::ivec4> tets, const Lists& stars);

}  // namespace pliant
