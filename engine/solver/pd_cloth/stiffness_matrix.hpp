#pragma once

#include "engine/solver/layout.hpp"
#include "engine/solver/pd_cloth/sparse_rows.hpp"

namespace pliant {

/// The constant matrix of projective dynamics, without masses, over the soft vertices: stretch, bending, ARAP
/// tets and springs, N/m. Handles play no part in it.
SparseRows stiffness_matrix(const Model& model, const Layout& layout);

}  // namespace pliant
