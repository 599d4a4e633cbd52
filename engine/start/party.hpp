#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/geometry/triangle_pair.hpp"
#include "engine/geometry/triangle_tree.hpp"
#include "engine/scene/model.hpp"

namespace pliant {

/// Bodies overlap if parting leaves them less than this fraction of the gap that it aimed for apart.
inline constexpr double least_clearance = 0.25;

/// However little a body could give way, it is held to this fraction of its gap: far above rounding.
inline constexpr double least_retreat = 1e-3;

/// One body on its way to being parted from the others.
struct Party {
  const std::string& name;
  BodyKind kind;
  const BodyMesh& mesh;
  std::span<glm::dvec3> positions;  ///< Its part of the result.
  TriangleTree tree;
  double gap = 0;
  bool settled =
      false;  ///< Known to be clear of itself, the ground and other such bodies. It stays as it is.
  std::vector<double> depths{};  ///< How far each vertex of a solid must retreat, m. Empty where none must.
  double retreated = 1;          ///< The least fraction of that which any did.
  std::vector<int> pieces{};     ///< A vertex of each connected piece. Empty until needed.

  [[nodiscard]] bool is_solid() const { return kind == BodyKind::solid; }
  [[nodiscard]] bool is_cloth() const { return kind == BodyKind::cloth; }
  [[nodiscard]] bool is_collider() const { return kind == BodyKind::collider; }

  /// Follows every change of `positions`.
  void rebuild_tree() { tree = TriangleTree(positions, mesh.triangles); }
};

/// A place where two bodies' surfaces cross or are nearer than `reach`.
inline std::optional<glm::dvec3> meeting_place(Party& first, Party& second, double reach) {
  std::optional<glm::dvec3> place;
  first.tree.for_each_pair(second.tree, reach, [&](glm::ivec3 a, glm::ivec3 b) {
    if (!place) place = meeting_place(corners_of(first.positions, a), corners_of(second.positions, b), reach);
  });
  return place;
}

}  // namespace pliant
