#include "engine/solver/pd_cloth/modes/build_levels.hpp"

#include "engine/solver/pd_cloth/modes/aggregation.hpp"

namespace pliant::modal {
namespace {

/// A column for each node that can join a bump: one that is free, and has a stiff neighbour.
Sparse joinable(const Sparse& stiffness, std::span<const char> held) {
  std::vector<Eigen::Triplet<double>> ones;
  for (int node = 0; node < stiffness.rows(); ++node) {
    if ((held.empty() || held[node] == 0) && stiffness.row(node).nonZeros() > 1 &&
        stiffness.coeff(node, node) > 0)
      ones.emplace_back(node, static_cast<int>(ones.size()), 1);
  }
  Sparse choice(stiffness.rows(), std::ssize(ones));
  choice.setFromTriplets(ones.begin(), ones.end());
  return choice;
}

std::vector<double> listed(const Eigen::VectorXd& values) { return {values.begin(), values.end()}; }

}  // namespace

std::vector<Level> build_levels(const SparseRows& stiffness, std::span<const double> dampings,
                                std::span<const char> held, const std::stop_token& stop) {
  constexpr int fewest_nodes = 150;  // From about here on, the modes do better.
  const auto size = std::ssize(held);
  Sparse matrix = Eigen::Map<const Sparse>(size, size, std::ssize(stiffness.values), stiffness.starts.data(),
                                           stiffness.columns.data(), stiffness.values.data());
  Eigen::VectorXd damping = Eigen::VectorXd::Map(dampings.data(), size);
  std::vector<Level> levels;
  for (;; held = {}) {
    check(stop);
    const Sparse choice = joinable(matrix, held);
    if (choice.cols() < fewest_nodes) return levels;
    const Sparse up = choice * interpolation(restricted(matrix, choice));
    if (up.cols() > choice.cols() * 2 / 3) return levels;
    const Sparse down = up.transpose();
    matrix = restricted(matrix, up);
    const Eigen::VectorXd sizes = down.cwiseAbs() * Eigen::VectorXd::Ones(up.rows());
    damping = Eigen::VectorXd(down.cwiseAbs() * damping).cwiseQuotient(sizes);
    levels.push_back(
        {SparseRows::of(up), SparseRows::of(down), listed(matrix.diagonal().cwiseMax(0)), listed(damping)});
  }
}

}  // namespace pliant::modal
