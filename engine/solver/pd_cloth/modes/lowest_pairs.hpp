#pragma once

#include "engine/solver/pd_cloth/modes/pencil.hpp"

namespace pliant::modal {

/// The lowest `count` eigenpairs, or all if there are fewer. They are orthonormal and K-diagonal to single
/// precision, but converged only to a few percent. Time and memory are linear in the size, and the bits are
/// the same on any number of threads. Throws Stopped.
Eigenpairs lowest_pairs(const Pencil& pencil, int count, const std::stop_token& stop = {});

}  // namespace pliant::modal
