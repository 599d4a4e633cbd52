#pragma once

#include <vector>

namespace pliant {

/// A matrix in compressed rows, whose columns rise.
struct SparseRows {
  std::vector<int> starts{0};
  std::vector<int> columns;
  std::vector<double> values;

  /// From an Eigen matrix that is row-major and compressed.
  template <class Matrix>
  static SparseRows of(const Matrix& rows) {
    return {{rows.outerIndexPtr(), rows.outerIndexPtr() + rows.rows() + 1},
            {rows.innerIndexPtr(), rows.innerIndexPtr() + rows.nonZeros()},
            {rows.valuePtr(), rows.valuePtr() + rows.nonZeros()}};
  }
};

}  // namespace pliant
