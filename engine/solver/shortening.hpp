#pragma once

#include <span>

#include "engine/contact/findings.hpp"
#include "engine/solver/handles.hpp"
#include "engine/solver/per_body.hpp"

namespace pliant {

/// Bodies that contacts join, and that can move: solids, and colliders with handles.
struct Groups {
  PerBody<int> of_body;    ///< The lowest body in each body's group. The ground is the last body.
  PerBody<bool> anchored;  ///< By group: whether a handle holds it, or it is near something fixed.

  Groups(const Layout& layout, const Handles& handles, const Findings& findings);

  /// The mean that a moment and its mass, in w, give. Zero if the group is anchored.
  [[nodiscard]] glm::dvec3 free_mean(int group, const glm::dvec4& moment) const {
    return !anchored[group] && moment.w > 0 ? glm::dvec3(moment) / moment.w : glm::dvec3(0);
  }
};

/// Throws InputError if the bodies, before they move, are too close for single precision to tell them apart.
void check_start(const Model& model, const Findings& findings);

/// Plans how to cut a path short of its hits, group by group. One that is not anchored keeps the motion of
/// its centre of mass, so bodies that travel together lose no speed.
///
/// `until` picks the hits; `cluster_moves` has Σ mass·move along the path, and the mass, for each cluster.
/// Returns, for each body and the ground, the translation to keep and the share of the rest to keep.
PerBody<Float4> plan_shortening(const Layout& layout, const Handles& handles, const Findings& findings,
                                float BodyFindings::*until, std::span<const Float4> cluster_moves);

}  // namespace pliant
