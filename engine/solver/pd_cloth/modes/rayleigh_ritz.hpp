#pragma once

#include "engine/solver/pd_cloth/modes/pencil.hpp"

namespace pliant::modal {

/// The best approximations to eigenpairs within the span of `basis`, whose columns must be independent.
Eigenpairs rayleigh_ritz(const Pencil& pencil, Block<float> basis, const std::stop_token& stop);

}  // namespace pliant::modal
