#pragma once

#include <string>

#include "app/viewer/player/player.hpp"

// The state of the simulation, in words.
namespace pliant {

std::string window_title(const Player& player, bool recording);

/// The cost, iterations and contacts of the last step. Empty at time 0.
std::string describe_step(const StepReport& report);

/// Names a body that has no equilibrium, or else the handle that contact keeps furthest back. Empty if none.
std::string step_warning(const Model& model, const StepReport& report);

/// A larger iteration budget, if recent steps spent this one and were still far from solved.
std::optional<int> better_budget(const std::deque<Sample>& samples, const SceneDescription& setup);

}  // namespace pliant
