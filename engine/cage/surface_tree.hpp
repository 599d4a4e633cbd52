#pragma once

#include <span>
#include <vector>

#include "engine/geometry/triangle_tree.hpp"

namespace pliant {

/// Answers how often a surface winds round a point, and where it is nearest. It may be open, and cross
/// itself. Several threads may ask at once.
class SurfaceTree {
 public:
  struct Foot {
    glm::dvec3 point;
    glm::ivec3 triangle;
    glm::dvec3 weights;  ///< Of its corners.
    double distance2;
  };

  SurfaceTree(std::span<const glm::dvec3> positions, std::span<const glm::ivec3> triangles);

  /// The solid angle that it spans, over 4π (Jacobson, Kavan and Sorkine-Hornung 2013): 1 within a closed
  /// surface that faces outwards, and 0 without. Distant triangles count in groups (Barill et al. 2018),
  /// which is off by a few hundredths.
  [[nodiscard]] double winding(const glm::dvec3& point) const;
  [[nodiscard]] Foot nearest(const glm::dvec3& point) const;

  [[nodiscard]] const Bounds& bounds() const { return nodes_.front().bounds; }

 private:
  struct Triangle {
    TriangleCorners corners;
    glm::ivec3 vertices;
  };

  struct Node {
    Bounds bounds;
    glm::dvec3 centre{0};       ///< Weighted by area.
    glm::dvec3 area_vector{0};  ///< The sum over its triangles.
    double far2 = 0;            ///< Squared distance from the centre, beyond which it counts as one.
    int begin = 0, end = 0;     ///< In `triangles_`.
    int after = 0;              ///< The node that follows its descendants. Its first child follows it.
  };

  void add_node(int begin, int end);
  void search(int node, const glm::dvec3& point, Foot& best) const;

  std::vector<Triangle> triangles_;
  std::vector<Node> nodes_;
};

}  // namespace pliant
