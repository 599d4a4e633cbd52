#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "engine/compute/span.hpp"

namespace pliant {

/// A point, an edge or a triangle. One with fewer than three vertices repeats its last.
struct alignas(16) Primitive {
  int vertices[3];
  int body;

  [[nodiscard]] PLIANT_FN bool is_point() const { return vertices[0] == vertices[1]; }
  [[nodiscard]] PLIANT_FN bool is_edge() const { return !is_point() && vertices[1] == vertices[2]; }
};

/// A node of a tree of boxes. Its leaves, counted from the left of the tree, are `leaves`.
struct alignas(16) TreeNode {
  int first;     ///< Its first child, or a leaf's primitive.
  int children;  ///< At most four; none in a leaf.
  Range leaves;
};

/// A tree whose shape is fixed at rest. The root comes first, and each level after the one above it.
struct Tree {
  std::vector<TreeNode> nodes;
  std::vector<Range> levels;
  std::vector<int> leaves;  ///< Primitives: those of soft bodies, and then those of colliders.
  int soft_leaves = 0;
};

/// Everything that can touch. Vertices are numbered soft bodies first, then colliders, then one for the
/// ground.
struct Surface {
  /// In the order of their lowest vertices, so that sorted pairs are grouped by vertex. The last is the
  /// ground.
  std::vector<Primitive> primitives;
  Tree points, edges, triangles;
  std::vector<int> inner_points;  ///< The other vertices of solids, which only the ground stops.
};

/// `triangles` are the faces of every body. `rest` and `bodies` are by vertex.
Surface build_surface(std::span<const Primitive> triangles, std::span<const glm::dvec3> rest,
                      std::span<const int> bodies, int soft_vertices);

/// The tree of triangles alone, whose leaves index `triangles`.
Tree build_triangle_tree(std::span<const Primitive> triangles, std::span<const glm::dvec3> rest,
                         int soft_vertices);

/// How many of the surface's primitives have a vertex below `vertex`.
int primitives_before(const Surface& surface, int vertex);

}  // namespace pliant
