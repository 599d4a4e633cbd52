#include "engine/solver/pd_cloth/modes/rayleigh_ritz.hpp"

#include <tbb/parallel_reduce.h>

#include <Eigen/Eigenvalues>

namespace pliant::modal {
namespace {

/// The lower triangle of basisᵀ·matrix·basis. In single precision, smooth vectors' energy would be rounding.
Eigen::MatrixXd projected(const Sparse& matrix, const Block<float>& basis, const std::stop_token& stop) {
  using Rows = tbb::blocked_range<Eigen::Index>;
  const auto add_strip = [&](const Rows& rows, Eigen::MatrixXd sum) {
    check(stop);
    Block<double> image = Block<double>::Zero(std::ssize(rows), basis.cols());
    for (Eigen::Index row = rows.begin(); row < rows.end(); ++row) {
      for (Sparse::InnerIterator entry(matrix, row); entry; ++entry) {
        image.row(row - rows.begin()) += entry.value() * basis.row(entry.col()).cast<double>();
      }
    }
    const Block<double> strip = basis.middleRows(rows.begin(), image.rows()).cast<double>();
    sum.triangularView<Eigen::Lower>() += strip.transpose() * image;
    return sum;
  };
  const Eigen::MatrixXd zero = Eigen::MatrixXd::Zero(basis.cols(), basis.cols());
  return tbb::parallel_deterministic_reduce(Rows(0, basis.rows(), strip_rows), zero, add_strip,
                                            std::plus<Eigen::MatrixXd>());
}

}  // namespace

Eigenpairs rayleigh_ritz(const Pencil& pencil, Block<float> basis, const std::stop_token& stop) {
  const Eigen::GeneralizedSelfAdjointEigenSolver<Eigen::MatrixXd> small(
      projected(pencil.stiffness, basis, stop), projected(pencil.mass, basis, stop));
  const Block<float> turn = small.eigenvectors().cast<float>();
  for_each_strip(pencil.size(), stop, [&](int first, int count) { basis.middleRows(first, count) *= turn; });
  return {std::move(basis), small.eigenvalues().cwiseMax(0)};
}

}  // namespace pliant::modal
