#pragma once

#include <span>

#include "engine/scene/model.hpp"
#include "engine/solver/command.hpp"

namespace pliant {

/// How many thrown balls stay in a scene.
inline constexpr int most_balls = 8;

/// A ball above the ground that squashes visibly, and is heavy enough to shove the scene's bodies without
/// crushing them. Its name is made from `number`. Throws InputError unless the throw's numbers are sound.
BodyDescription describe_ball(const Model& model, const Settings& settings, const Throw& command, int number);

/// Whether the model's last body is clear of the others, at these positions.
bool has_room(const Model& model, std::span<const glm::dvec3> positions);

}  // namespace pliant
