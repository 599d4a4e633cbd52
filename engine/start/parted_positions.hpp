#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "engine/scene/model.hpp"

namespace pliant {

/// Which soft bodies might overlap themselves.
enum class SelfOverlap { in_unvetted_meshes, in_any_body };

/// Every body's vertices in turn, with a positive distance from each soft body to every other body and to the
/// ground. They serve as both start and rest shape.
///
/// Where a solid is closer to something than `parting_gap` (of two solids, the smaller), or overlaps it by
/// less than half of that, the touching part of its surface retreats and leaves about that gap. Cloth that
/// touches the ground, a collider or earlier cloth moves as a whole, by about a gap for each layer. All other
/// vertices keep the model's positions exactly. A deeper overlap throws InputError, as does a body that
/// overlaps itself. Colliders and cloth are shells, which may contain other bodies. A collider never moves,
/// and may cross the ground and other colliders. Bodies that are `settled` are taken to be
/// apart from each other and the ground, and never move either.
std::vector<glm::dvec3> parted_positions(const Model& model,
                                         SelfOverlap suspects = SelfOverlap::in_unvetted_meshes,
                                         const std::vector<bool>& settled = {});

/// In metres: too small to see, and far above rounding. Infinite for a collider, which asks for no gap.
double parting_gap(const Body& body);

}  // namespace pliant
