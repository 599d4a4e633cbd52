#include "engine/solver/pd_cloth/modes/inverse_iteration.hpp"

#include <Eigen/SparseCholesky>
#include <random>

#include "engine/solver/pd_cloth/modes/aggregation.hpp"
#include "engine/solver/pd_cloth/modes/rayleigh_ritz.hpp"

namespace pliant::modal {
namespace {

constexpr int exact_rounds = 6;

constexpr int sweeps = 10;
/// Sweeps damp the spectrum from its top down to this share of it, past the size of a patch.
constexpr double damped_share = 1.0 / 50;

using Factor = Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>;

/// Eigen's own solve reads the whole factor once for each column.
Block<double> solve(const Factor& factor, const Block<double>& loads, const std::stop_token& stop) {
  const Eigen::SparseMatrix<double>& lower = factor.matrixL().nestedExpression();
  using Entry = Eigen::SparseMatrix<double>::InnerIterator;
  Block<double> x = factor.permutationP() * loads;
  for (Eigen::Index row = 0; row < x.rows(); ++row) {
    check(stop);
    for (Entry entry(lower, row); entry; ++entry) x.row(entry.row()) -= entry.value() * x.row(row);
  }
  x = factor.vectorD().cwiseInverse().asDiagonal() * x;
  for (Eigen::Index row = x.rows() - 1; row >= 0; --row) {
    check(stop);
    for (Entry entry(lower, row); entry; ++entry) x.row(row) -= entry.value() * x.row(entry.row());
  }
  return factor.permutationPinv() * x;
}

/// Each vertex has about the same kinetic energy, so the columns are far from dependent for any masses.
Block<float> random_vectors(const Pencil& pencil, int count) {
  std::mt19937 bits(pencil.size());
  Block<float> vectors(pencil.size(), count);
  for (float& value : vectors.reshaped())
    value = static_cast<float>(static_cast<std::int32_t>(bits())) * 0x1p-31F;
  return pencil.mass.diagonal().cwiseSqrt().cwiseInverse().cast<float>().asDiagonal() * vectors;
}

}  // namespace

Eigenpairs iterate_exactly(const Pencil& pencil, double shift, int count, const std::stop_token& stop) {
  const Factor factor(pencil.stiffness + shift * pencil.mass);
  Eigenpairs pairs{random_vectors(pencil, count), Eigen::VectorXd::Zero(count)};
  for (int round = 0; round < exact_rounds; ++round) {
    const Block<double> scaled =
        pairs.vectors.cast<double>() * (pairs.values.array() + shift).matrix().asDiagonal();
    pairs = rayleigh_ritz(pencil, solve(factor, pencil.mass * scaled, stop).cast<float>(), stop);
  }
  return pairs;
}

Eigenpairs iterate_by_sweeps(const Pencil& pencil, double shift, Eigenpairs pairs,
                             const std::stop_token& stop) {
  using Rows = Eigen::SparseMatrix<float, Eigen::RowMajor>;
  const Sparse shifted = pencil.stiffness + shift * pencil.mass;
  const double top = jacobi_radius(shifted);
  const Eigen::VectorXd steps = 2 / (top * (1 + damped_share)) * shifted.diagonal().cwiseInverse();
  const Rows matrix = (steps.asDiagonal() * shifted).cast<float>();
  const Rows mass = (steps.asDiagonal() * pencil.mass).cast<float>();
  Block<float> now = std::move(pairs.vectors);
  Block<float> loads = mass * now;
  loads.array().rowwise() *= (pairs.values.transpose().array() + shift).cast<float>();

  constexpr double radius = (1 - damped_share) / (1 + damped_share);
  Block<float> other = now;
  double weight = 2;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    if (sweep > 0) weight = 4 / (4 - radius * radius * weight);
    for_each_strip(pencil.size(), stop, [&](int first, int count) {
      Block<float> swept = now.middleRows(first, count) + loads.middleRows(first, count);
      swept.noalias() -= matrix.middleRows(first, count) * now;
      auto older = other.middleRows(first, count);
      older += static_cast<float>(sweep == 0 ? 1 : weight) * (swept - older);
    });
    now.swap(other);
  }
  return rayleigh_ritz(pencil, std::move(now), stop);
}

}  // namespace pliant::modal
