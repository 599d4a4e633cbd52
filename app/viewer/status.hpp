#pragma once

#include <string>

#include "app/viewer/player.hpp"

// The state of the simulation, in words.
namespace pliant {

std::string window_title(const Player& player);

/// What is being worked out in the background. Empty if nothing.
std::string background_work(const Player& player);

/// The device, and the time, cost, iterations and contacts of the last step.
std::string status_line(const Device& device, const StepReport& report);

/// Names a body that has no equilibrium, or else the handle that contact keeps furthest back. Empty if none.
std::string step_warning(const Model& model, const StepReport& report);

}  // namespace pliant
