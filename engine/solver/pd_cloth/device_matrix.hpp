#pragma once

#include "engine/compute/buffer.hpp"
#include "engine/compute/float4.hpp"
#include "engine/solver/pd_cloth/sparse_rows.hpp"

namespace pliant {

struct alignas(8) MatrixEntry {
  int column;
  float value;
};

struct MatrixView {
  Span<int> starts;
  Span<MatrixEntry> entries;

  /// One row of the product with `values`. Zero in an empty view.
  [[nodiscard]] PLIANT_FN Float4 times(Span<Float4> values, int row) const {
    Float4 sum{0, 0, 0, 0};
    if (starts.size == 0) return sum;
    for (int i = starts[row]; i < starts[row + 1]; ++i)
      sum = sum + entries[i].value * values[entries[i].column];
    return sum;
  }
};

class DeviceMatrix {
 public:
  DeviceMatrix(Memory& memory, const SparseRows& matrix) : starts_(memory, matrix.starts) {
    std::vector<MatrixEntry> entries(matrix.columns.size());
    for (std::size_t i = 0; i < entries.size(); ++i)
      entries[i] = {matrix.columns[i], static_cast<float>(matrix.values[i])};
    entries_ = {memory, entries};
  }

  [[nodiscard]] int rows() const { return static_cast<int>(starts_.size()) - 1; }
  [[nodiscard]] MatrixView view() const { return {starts_.span(), entries_.span()}; }

 private:
  Buffer<int> starts_;
  Buffer<MatrixEntry> entries_;
};

}  // namespace pliant
