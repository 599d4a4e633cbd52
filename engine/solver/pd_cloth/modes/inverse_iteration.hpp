#pragma once

#include "engine/solver/pd_cloth/modes/pencil.hpp"

// A round of inverse iteration solves (K + σM)·x = (λ + σ)·M·u for each pair, and ends with Rayleigh-Ritz.
namespace pliant::modal {

/// Rounds with a sparse factor of K + σM, from `count` seeded random vectors. For small problems.
Eigenpairs iterate_exactly(const Pencil& pencil, double shift, int count, const std::stop_token& stop);

/// One round with Chebyshev sweeps in place of the solve: enough for pairs whose error is rough.
Eigenpairs iterate_by_sweeps(const Pencil& pencil, double shift, Eigenpairs pairs,
                             const std::stop_token& stop);

}  // namespace pliant::modal
