#include "engine/solver/pd_cloth/modes/lowest_pairs.hpp"

#include <algorithm>

#include "engine/solver/pd_cloth/modes/aggregation.hpp"
#include "engine/solver/pd_cloth/modes/inverse_iteration.hpp"
#include "engine/solver/pd_cloth/modes/rayleigh_ritz.hpp"

// Low modes are smooth, so a problem of a tenth the size has nearly the same. Those are found first, in the
// same way, then interpolated and smoothed. Only the smallest problem is factorised.
namespace pliant::modal {
namespace {

/// Vectors beyond those wanted, without which the last of these would hardly converge.
constexpr int guard_vectors = 24;

/// A solid's factor costs the square of its size, and cannot be interrupted.
constexpr int largest_factorised = 6000;

/// Levels up to this size take several rounds, as the level below barely resolves the modes.
constexpr int rows_in_all_rounds = 60000;
constexpr int most_rounds = 4;

/// Makes a free body's matrix definite. A sheet's modes end at about three times `count` / size of the
/// vertices' own K / M; this is a 300th of that, so one solve leaves vectors that floats still tell apart.
double shift_for(const Pencil& pencil, int count) {
  Eigen::VectorXd rates = pencil.stiffness.diagonal().cwiseQuotient(pencil.mass.diagonal());
  std::nth_element(rates.begin(), rates.begin() + count, rates.end());
  const double rate = std::max(rates[count], 1e-9 * rates.maxCoeff());
  return rate > 0 ? 0.01 * rate * count / pencil.size() : 1;
}

Eigenpairs solve_level(const Pencil& pencil, int count, const std::stop_token& stop) {
  if (pencil.size() <= 3 * count) {
    return rayleigh_ritz(pencil, Block<float>::Identity(pencil.size(), pencil.size()), stop);
  }
  const double shift = shift_for(pencil, count);
  if (pencil.size() <= largest_factorised) return iterate_exactly(pencil, shift, count, stop);

  const Sparse up = interpolation(pencil.stiffness + shift * pencil.mass);
  // Patches are too few around a hub, and too many among loose vertices. Either has a sparse factor.
  if (up.cols() < count || up.cols() > pencil.size() * 2 / 3)
    return iterate_exactly(pencil, shift, count, stop);
  const auto coarsened = [&](const Sparse& matrix) {
    check(stop);
    return restricted(matrix, up);
  };
  Eigenpairs pairs = solve_level({coarsened(pencil.stiffness), coarsened(pencil.mass)}, count, stop);
  pairs.vectors = Block<float>(up.cast<float>() * pairs.vectors.leftCols(count));
  pairs.values.conservativeResize(count);
  for (int round = std::clamp(rows_in_all_rounds / pencil.size(), 1, most_rounds); round > 0; --round) {
    pairs = iterate_by_sweeps(pencil, shift, std::move(pairs), stop);
  }
  return pairs;
}

}  // namespace

Eigenpairs lowest_pairs(const Pencil& pencil, int count, const std::stop_token& stop) {
  if (pencil.size() == 0) return {};
  const Eigenpairs pairs = solve_level(pencil, count + guard_vectors, stop);
  count = std::min(count, pencil.size());
  return {pairs.vectors.leftCols(count), pairs.values.head(count)};
}

}  // namespace pliant::modal
