#pragma once

#include <optional>
#include <span>

#include "engine/start/party.hpp"

namespace pliant {

/// Moves each cloth in turn off the ground, the colliders and the cloth before it, where a few gaps will do.
/// Solids are left to retreat from it. It may lower a cloth's `gap`, and judges nothing.
void part_cloth(std::span<Party> parties, std::optional<double> ground);

}  // namespace pliant
