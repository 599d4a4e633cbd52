#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "engine/scene/model.hpp"
#include "engine/solver/pd_cloth/sparse_rows.hpp"

namespace pliant {

/// Smooth bumps over the nodes of the level before, each about three of those wide. The first lies over the
/// soft vertices, and is zero at those that a handle holds.
struct Level {
  SparseRows up, down;              ///< P, with a column for each bump, and its transpose.
  std::vector<double> stiffnesses;  ///< diag(PᵀKP), N/m.
  std::vector<double> dampings;     ///< Of the bodies under each, s.
};

/// The smoothest motions of each family of a Layout: the lowest solutions of K·u = λ·M·u, with the scalar
/// stiffness K of projective dynamics. They serve x, y and z alike, and any time step.
struct Modes {
  static constexpr int count = 120;

  /// Mode by mode, a value for each soft vertex in the Layout's order. Within a family, UᵀMU = I and UᵀKU is
  /// diagonal. They are zero where a handle holds any coordinate, and in modes that a family is too small
  /// for.
  std::vector<float> shapes;
  std::vector<float> eigenvalues;  ///< 1/s², family by family, each rising. Zero for a missing mode.
  std::vector<Level> levels{};     ///< For the motions between those of single vertices and the modes.
};

/// From the cache on disk, or else computed, which gives the same bits. Null if it was asked to stop.
/// `threads` does not change the bits either; 0 takes every core.
std::shared_ptr<const Modes> find_modes(const Model& model, const std::stop_token& stop = {},
                                        int threads = 0);

}  // namespace pliant
