#pragma once

#include "engine/solver/pd_cloth/modes/pencil.hpp"

namespace pliant::modal {

/// A bound on the eigenvalues of diag(matrix)⁻¹·matrix, for a symmetric matrix with a positive diagonal.
double jacobi_radius(const Sparse& matrix);

/// Smoothed aggregation: a column for each patch of strongly joined vertices, holding a smooth bump over it.
/// `matrix` is symmetric, and its diagonal positive.
Sparse interpolation(const Sparse& matrix);

/// upᵀ·matrix·up.
inline Sparse restricted(const Sparse& matrix, const Sparse& up) {
  return Sparse(up.transpose()) * Sparse(matrix * up);
}

}  // namespace pliant::modal
