#pragma once

#include <tbb/parallel_for.h>

#include <Eigen/SparseCore>
#include <stop_token>

// What the parts of the eigen-solver share.
namespace pliant::modal {

using Sparse = Eigen::SparseMatrix<double, Eigen::RowMajor>;
/// A vector in each column. A row is contiguous, so one pass over a sparse matrix serves all the vectors.
template <class Number>
using Block = Eigen::Matrix<Number, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The problem K·u = λ·M·u. Both matrices are symmetric, K is semidefinite and M is definite.
struct Pencil {
  Sparse stiffness;
  Sparse mass;

  [[nodiscard]] int size() const { return static_cast<int>(mass.rows()); }
};

/// With UᵀMU = I and UᵀKU = diag(values), which rise.
struct Eigenpairs {
  Block<float> vectors;
  Eigen::VectorXd values;
};

/// Unwinds a computation that was asked to stop.
struct Stopped : std::exception {};

inline void check(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped();
}

/// Rows that stay in the cache together. It is fixed, so that no sum depends on the number of threads.
inline constexpr int strip_rows = 256;

/// Calls task(first, count) for each strip of `rows`, in parallel.
template <class Task>
void for_each_strip(int rows, const std::stop_token& stop, const Task& task) {
  tbb::parallel_for(0, rows, strip_rows, [&](int first) {
    check(stop);
    task(first, std::min(strip_rows, rows - first));
  });
}

}  // namespace pliant::modal
