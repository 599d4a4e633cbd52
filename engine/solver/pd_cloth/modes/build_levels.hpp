#pragma once

#include <span>

#include "engine/solver/pd_cloth/modes.hpp"

namespace pliant::modal {

/// `dampings` and `held` are by vertex.
std::vector<Level> build_levels(const SparseRows& stiffness, std::span<const double> dampings,
                                std::span<const char> held, const std::stop_token& stop);

}  // namespace pliant::modal
