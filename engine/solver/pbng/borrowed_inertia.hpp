#pragma once

#include <span>

#include "engine/solver/layout.hpp"
#include "engine/solver/per_body.hpp"

namespace pliant {

/// An equilibrium has no mass, and may leave a body motions that cost nothing. Some of its mass is lent back,
/// in ways that leave the equilibrium as it is. Each number is a share of the body's mass in the objective.
struct BorrowedInertia {
  /// In the coarse matrix. It keeps rounding from driving such motions, and the correction of a body that can
  /// topple to about its size.
  PerBody<float> coarse;
  /// See Tether. Zero for a body that is clamped, or bound to something that is.
  PerBody<float> tether;
};

/// `links` are those of Findings.
BorrowedInertia borrow_inertia(const Model& model, const Layout& layout, std::span<const unsigned> links,
                               const glm::dvec3& gravity, double time_step);

}  // namespace pliant
