#include "engine/solver/pd_cloth/modes/aggregation.hpp"

#include <algorithm>
#include <vector>

namespace pliant::modal {
namespace {

/// A neighbour is strongly joined if it pulls with this share of the strongest one's pull.
constexpr double strong_share = 0.25;

/// The strongest first. Bending's positive entries push, and join nothing.
void find_strong_neighbours(const Sparse& matrix, int vertex, std::vector<int>& neighbours) {
  double strongest = 0;
  for (Sparse::InnerIterator entry(matrix, vertex); entry; ++entry)
    strongest = std::min(strongest, entry.value());
  neighbours.clear();
  for (Sparse::InnerIterator entry(matrix, vertex); entry; ++entry) {
    if (entry.value() >= strong_share * strongest) continue;
    neighbours.insert(entry.value() == strongest ? neighbours.begin() : neighbours.end(), entry.index());
  }
}

/// A one in each row, in the column of the vertex's patch.
Sparse patches(const Sparse& matrix) {
  constexpr int none = -1;
  const auto size = static_cast<int>(matrix.rows());
  std::vector<int> core(size, none);
  std::vector<int> neighbours;
  const auto is_taken = [&](int vertex) { return core[vertex] != none; };
  int count = 0;
  for (int vertex = 0; vertex < size; ++vertex) {
    if (is_taken(vertex)) continue;
    find_strong_neighbours(matrix, vertex, neighbours);
    if (std::ranges::any_of(neighbours, is_taken)) continue;
    for (const int neighbour : neighbours) core[neighbour] = count;
    core[vertex] = count++;
  }
  // Each vertex left over has a neighbour in a core, or it would have begun one.
  Sparse ones(size, count);
  ones.reserve(Eigen::VectorXi::Ones(size));
  for (int vertex = 0; vertex < size; ++vertex) {
    if (!is_taken(vertex)) find_strong_neighbours(matrix, vertex, neighbours);
    ones.insert(vertex, core[is_taken(vertex) ? vertex : *std::ranges::find_if(neighbours, is_taken)]) = 1;
  }
  return ones;
}

}  // namespace

double jacobi_radius(const Sparse& matrix) {
  // Any positive vector bounds the radius of |matrix| by its largest ratio. Power iteration tightens that.
  constexpr int powers = 6;
  const Eigen::VectorXd inverse = matrix.diagonal().cwiseInverse();
  Eigen::VectorXd before;
  Eigen::VectorXd after = inverse.cwiseSqrt();
  for (int power = 0; power < powers; ++power) {
    before = after;
    after = inverse.cwiseProduct(matrix.cwiseAbs() * before);
  }
  return after.cwiseQuotient(before).maxCoeff();
}

Sparse interpolation(const Sparse& matrix) {
  const Sparse ones = patches(matrix);
  const Eigen::VectorXd steps = 4 / (3 * jacobi_radius(matrix)) * matrix.diagonal().cwiseInverse();
  const Sparse forces = matrix * ones;
  return ones - steps.asDiagonal() * forces;
}

}  // namespace pliant::modal
