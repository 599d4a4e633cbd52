#pragma once

#include <vector>

#include "engine/solver/layout.hpp"

namespace pliant {

/// A symmetric matrix in compressed rows, whose columns rise.
struct SparseRows {
  std::vector<int> starts{0};
  std::vector<int> columns;
  std::vector<double> values;
};

/// The constant matrix of projective dynamics, without masses, over the soft vertices: stretch, bending, ARAP
/// tets and springs, N/m. Handles play no part in it.
SparseRows stiffness_matrix(const Model& model, const Layout& layout);

}  // namespace pliant
