#pragma once

#include <array>
#include <functional>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "engine/mesh/bounds.hpp"

namespace pliant {

using TriangleCorners = std::array<glm::dvec3, 3>;

inline TriangleCorners corners_of(std::span<const glm::dvec3> positions, glm::ivec3 triangle) {
  return {positions[triangle.x], positions[triangle.y], positions[triangle.z]};
}

/// Whether the boxes are at most `reach` apart along every axis.
bool within_reach(const Bounds& first, const Bounds& second, double reach);

/// A hierarchy of boxes over one body's triangles. A node is split when a query first enters it, so the parts
/// of a body that are near nothing cost almost nothing. It refers to its arrays, which must not change.
class TriangleTree {
 public:
  using Visitor = std::function<void(glm::ivec3)>;
  using PairVisitor = std::function<void(glm::ivec3, glm::ivec3)>;

  TriangleTree(std::span<const glm::dvec3> positions, std::span<const glm::ivec3> triangles);

  [[nodiscard]] std::span<const glm::dvec3> positions() const { return positions_; }
  [[nodiscard]] const Bounds& bounds() const { return nodes_.front().bounds; }

  /// Visits each triangle whose box meets `region`.
  void for_each_in(const Bounds& region, const Visitor& visit) { descend(0, region, visit); }

  /// Visits each triangle of this tree with each of another tree's whose box is within `reach` of its own.
  void for_each_pair(TriangleTree& other, double reach, const PairVisitor& visit) {
    descend(0, other, 0, reach, visit);
  }

 private:
  struct Item {
    glm::dvec3 centre;
    glm::ivec3 triangle;
  };
  struct Node {
    Bounds bounds;
    int begin = 0;  ///< Of its range in `items_`.
    int end = 0;
    int first_child = 0;  ///< 0 until it is split. The second child follows the first.

    [[nodiscard]] bool is_leaf() const { return end - begin == 1; }
  };

  [[nodiscard]] glm::ivec3 triangle_of(const Node& leaf) const;
  int first_child(int node);
  void add_node(int begin, int end);
  void descend(int node, const Bounds& region, const Visitor& visit);
  void descend(int node, TriangleTree& other, int other_node, double reach, const PairVisitor& visit);

  std::span<const glm::dvec3> positions_;
  std::span<const glm::ivec3> triangles_;
  std::vector<Item> items_;  ///< Empty until the root is split.
  std::vector<Node> nodes_;
};

}  // namespace pliant
