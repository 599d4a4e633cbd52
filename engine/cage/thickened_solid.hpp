#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "engine/cage/surface_tree.hpp"
#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// What a surface winds round, with balls added wherever that is too thin for a lattice to catch. So sheets
/// and wires become plates and rods, while thick parts, and the gaps between them, stay as they are.
class ThickenedSolid {
 public:
  /// `tree` is of `surface`, and must outlast this.
  ThickenedSolid(const BodyMesh& surface, const SurfaceTree& tree, double spacing);

  [[nodiscard]] bool contains(const glm::dvec3& point) const;
  [[nodiscard]] Bounds bounds() const { return {tree_.bounds().min - radius_, tree_.bounds().max + radius_}; }

 private:
  struct Sample {
    glm::dvec3 point, normal;
  };

  /// Layers of faces wind round points well outside them too.
  [[nodiscard]] bool is_enclosed(const glm::dvec3& point) const {
    return within_reach(tree_.bounds(), {point, point}, 0) && std::abs(tree_.winding(point)) > 0.5;
  }
  [[nodiscard]] std::vector<Sample> sample(const BodyMesh& surface) const;
  [[nodiscard]] std::optional<glm::dvec3> ball_for(const Sample& sample) const;
  /// From the nearest place outside the material to a point within, or else a radius long.
  [[nodiscard]] glm::dvec3 clearance(const glm::dvec3& point) const;
  /// Of the cube of this size that holds the point.
  [[nodiscard]] std::uint64_t cell_of(const glm::dvec3& point, double size) const;

  const SurfaceTree& tree_;
  double radius_;
  std::unordered_map<std::uint64_t, std::vector<glm::dvec3>>
      balls_;  ///< Centres, by the cells that they may reach.
};

}  // namespace pliant
