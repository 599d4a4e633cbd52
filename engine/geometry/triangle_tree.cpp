#include "engine/geometry/triangle_tree.hpp"

#include <algorithm>
#include <glm/vector_relational.hpp>

namespace pliant {

bool within_reach(const Bounds& first, const Bounds& second, double reach) {
  return glm::all(glm::lessThanEqual(first.min, second.max + reach)) &&
         glm::all(glm::lessThanEqual(second.min, first.max + reach));
}

TriangleTree::TriangleTree(std::span<const glm::dvec3> positions, std::span<const glm::ivec3> triangles)
    : positions_(positions), triangles_(triangles) {
  nodes_.push_back({.bounds = bounds_of(positions), .end = static_cast<int>(triangles.size())});
}

void TriangleTree::add_node(int begin, int end) {
  Bounds box;
  for (int item = begin; item < end; ++item) {
    for (const glm::dvec3& corner : corners_of(positions_, items_[item].triangle)) box.include(corner);
  }
  nodes_.push_back({.bounds = box, .begin = begin, .end = end});
}

int TriangleTree::first_child(int node) {
  if (nodes_[node].first_child != 0) return nodes_[node].first_child;
  if (items_.empty()) {
    items_.reserve(triangles_.size());
    for (const glm::ivec3& triangle : triangles_) {
      const auto [a, b, c] = corners_of(positions_, triangle);
      items_.push_back({(a + b + c) / 3.0, triangle});
    }
  }

  const int begin = nodes_[node].begin;
  const int end = nodes_[node].end;
  Bounds centres;
  for (int item = begin; item < end; ++item) centres.include(items_[item].centre);
  const int axis = centres.longest_axis();
  const int middle = (begin + end) / 2;
  std::nth_element(items_.begin() + begin, items_.begin() + middle, items_.begin() + end,
                   [axis](const Item& a, const Item& b) { return a.centre[axis] < b.centre[axis]; });

  nodes_[node].first_child = static_cast<int>(nodes_.size());
  add_node(begin, middle);
  add_node(middle, end);
  return nodes_[node].first_child;
}

glm::ivec3 TriangleTree::triangle_of(const Node& leaf) const {
  return items_.empty() ? triangles_.front() : items_[leaf.begin].triangle;
}

void TriangleTree::descend(int node, const Bounds& region, const Visitor& visit) {
  if (!within_reach(nodes_[node].bounds, region, 0)) return;
  if (nodes_[node].is_leaf()) return visit(triangle_of(nodes_[node]));
  const int child = first_child(node);
  descend(child, region, visit);
  descend(child + 1, region, visit);
}

void TriangleTree::descend(int node, TriangleTree& other, int other_node, double reach,
                           const PairVisitor& visit) {
  // A split invalidates these references.
  const Node& mine = nodes_[node];
  const Node& theirs = other.nodes_[other_node];
  if (!within_reach(mine.bounds, theirs.bounds, reach)) return;
  if (mine.is_leaf() && theirs.is_leaf()) return visit(triangle_of(mine), other.triangle_of(theirs));

  if (theirs.is_leaf() || (!mine.is_leaf() && mine.bounds.diagonal() > theirs.bounds.diagonal())) {
    const int child = first_child(node);
    descend(child, other, other_node, reach, visit);
    descend(child + 1, other, other_node, reach, visit);
  } else {
    const int child = other.first_child(other_node);
    descend(node, other, child, reach, visit);
    descend(node, other, child + 1, reach, visit);
  }
}

}  // namespace pliant
