#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "engine/scene/model.hpp"
#include "engine/solver/command.hpp"
#include "engine/solver/pull.hpp"

namespace pliant {

/// Springs that hold a patch of a soft body in the shape that it had. Their force is bounded, so that no
/// motion of the mouse can crush a body.
struct Grip {
  struct Spring {
    int vertex = 0;     ///< Within the body.
    glm::dvec3 arm{0};  ///< From the patch's centre.
    double share = 0;   ///< They add up to one.
  };

  /// `positions` are the whole model's.
  Grip(const Model& model, std::span<const glm::dvec3> positions, const Grab& grab);

  /// Appends the springs as they are now.
  void add_pulls(const Model& model, double time_step, std::vector<Pull>& pulls) const;
  /// By how much the patch has fallen behind its turn, in radians while that is little.
  [[nodiscard]] double turning_lag(const Model& model, std::span<const glm::dvec3> positions) const;

  Grab taken;  ///< With the radius that it came to have.
  std::vector<Spring> springs;
  int nearest = 0;       ///< The vertex at the point that was taken.
  glm::dvec3 offset{0};  ///< Of that point from it.
  glm::dvec3 centre{0};  ///< Of the patch, when it was taken.
  double diagonal = 0;   ///< Of the body at rest, m.
  glm::dvec3 move{0};    ///< Since then.
  glm::dvec3 turn{0};    ///< Likewise: a rotation vector, degrees.
};

}  // namespace pliant
