#pragma once

#include "engine/simulation.hpp"

namespace pliant {

/// Adds the live settings to the current panel, and returns whether the user has changed one.
bool draw_sliders(Settings& settings, const Model& model, const TypicalContact& typical);

}  // namespace pliant
