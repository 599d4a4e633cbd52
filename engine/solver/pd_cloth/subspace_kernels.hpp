#pragma once

#include <cstring>

#include "engine/compute/executor.hpp"
#include "engine/compute/table.hpp"

// The correction U·(UᵀAU)⁻¹·Uᵀg, family by family, for the first few Modes. A is the constant matrix of
// projective dynamics, plus a diagonal for contacts and the mouse. Each axis has its own: a Float4 holds all
// three.
namespace pliant {

/// A run of one family's vertices.
struct Chunk {
  Range vertices;
  int family;
};

struct ModeStiffness {
  float eigenvalue;  ///< 1/s²
  float damping;     ///< Its family's largest, s.

  /// Its entry in UᵀAU without the diagonal ΔH.
  [[nodiscard]] PLIANT_FN float entry(float time_step) const {
    return 1 + time_step * (time_step + damping) * eigenvalue;
  }
};

struct SubspaceView {
  int stride;          ///< The number of modes, padded to whole blocks.
  Span<float> shapes;  ///< U, vertex by vertex.
  Span<Chunk> chunks;
  Span<Float4> amounts;  ///< Of each family's modes in the correction.

  /// Held coordinates are zero, and so is all of it in an empty view.
  template <class Real>
  [[nodiscard]] PLIANT_FN Vec3<Real> correction(int family, Items<Real> vertices) const {
    auto sum = Vec3<Real>::zero();
    for (int mode = 0; mode < stride; mode += 4) {
      const Vec4<Real> shape = vertices.gather([&](int vertex) PLIANT_LAMBDA {
        Float4 four;
        std::memcpy(
            &four,
            __builtin_assume_aligned(shapes.run(static_cast<long>(vertex) * stride + mode, 4), sizeof(four)),
            sizeof(four));
        return four;
      });
      const Float4* amount = amounts.run(static_cast<long>(family) * stride + mode, 4);
      sum = sum + ((shape.xyz.x * broadcast<Real>(amount[0]) + shape.xyz.y * broadcast<Real>(amount[1])) +
                   (shape.xyz.z * broadcast<Real>(amount[2]) + shape.w * broadcast<Real>(amount[3])));
    }
    return sum;
  }
};

/// Over each chunk's modes: its share of Uᵀg.
struct RestrictToModes {
  static constexpr int cost = 16;
  SubspaceView space;
  Span<Float4> gradient;
  Span<Float4> shares;

  template <class Real>
  PLIANT_FN void operator()(Items<Real> items) const {
    const Range vertices = space.chunks[items.first / space.stride].vertices;
    const int mode = items.first % space.stride;
    auto sum = Vec3<Real>::zero();
    for (int vertex = vertices.begin; vertex < vertices.end; ++vertex) {
      sum = sum + load_run<Real>(space.shapes, static_cast<long>(vertex) * space.stride + mode) *
                      broadcast<Real>(gradient[vertex]);
    }
    items.store(shares, {sum, Real(0.0F)});
  }
};

/// For each mode of each family, over the family's chunks.
struct SumLoads {
  static constexpr int terms = 3;
  int stride;
  Span<Float4> shares, loads;

  PLIANT_FN Sums<float, terms> operator()(int load, int chunk) const {
    const Float4 share = shares[static_cast<long>(chunk) * stride + load % stride];
    return {{share.x, share.y, share.z}, 0};
  }

  PLIANT_FN void finish(int load, const Sums<float, terms>& total) const {
    loads[load] = {total.sum[0], total.sum[1], total.sum[2], 0};
  }
};

/// For each mode of each family. Without `inverse`, A is the constant matrix, which the modes make diagonal.
struct FindAmounts {
  SubspaceView space;
  Span<Float4> loads;
  Span<Float4> inverse;  ///< −(UᵀAU)⁻¹
  Span<ModeStiffness> stiffnesses;
  float time_step;

  PLIANT_FN void operator()(int item) const {
    if (inverse.size == 0) {
      space.amounts[item] = (1 / stiffnesses[item].entry(time_step)) * loads[item];
      return;
    }
    const int first = item - item % space.stride;
    auto sum = Vec3<float>::zero();
    for (int other = first; other < first + space.stride; ++other)
      sum = sum - xyz(inverse[static_cast<long>(other) * space.stride + item - first]) * xyz(loads[other]);
    space.amounts[item] = with_w(sum, 0);
  }
};

/// Over each chunk's entries of UᵀΔH·U, a few rows at a time: a rank-one update for each vertex that has any
/// weight. It may leave out those above the diagonal.
struct AddRankOneUpdates {
  static constexpr int cost = 16;
  static constexpr int rows = 4;
  SubspaceView space;
  Span<Float4> weights;  ///< ΔH. w: not zero if any axis has one.
  Span<Float4> shares;

  template <class Real>
  PLIANT_FN void operator()(Items<Real> items) const {
    const int column = items.first % space.stride;
    const int chunk_row = items.first / space.stride * rows;
    const int row = chunk_row % space.stride;
    if (column >= row + rows) return;
    const Range vertices = space.chunks[chunk_row / space.stride].vertices;
    Vec3<Real> sums[rows];
    PLIANT_UNROLL
    for (int i = 0; i < rows; ++i) sums[i] = Vec3<Real>::zero();
    for (int vertex = vertices.begin; vertex < vertices.end; ++vertex) {
      if (weights[vertex].w == 0) continue;
      const long first = static_cast<long>(vertex) * space.stride;
      const Vec3<Real> weighted =
          load_run<Real>(space.shapes, first + column) * broadcast<Real>(weights[vertex]);
      PLIANT_UNROLL
      for (int i = 0; i < rows; ++i) sums[i] = sums[i] + Real(space.shapes[first + row + i]) * weighted;
    }
    PLIANT_UNROLL
    for (int i = 0; i < rows; ++i) {
      const int entry = (chunk_row + i) * space.stride + column;
      Items<Real>{entry, entry + width<Real> - 1}.store(shares, {sums[i], Real(0.0F)});
    }
  }
};

/// For each entry of each family's UᵀAU, over the family's chunks.
struct AssembleModes {
  static constexpr int terms = 3;
  int stride;
  Span<Float4> shares, matrix;
  Span<ModeStiffness> stiffnesses;
  float time_step;

  PLIANT_FN Sums<float, terms> operator()(int entry, int chunk) const {
    const int column = entry % stride;
    const int row = entry / stride % stride;
    const Float4 share =
        shares[(static_cast<long>(chunk) * stride + max(row, column)) * stride + min(row, column)];
    return {{share.x, share.y, share.z}, 0};
  }

  PLIANT_FN void finish(int entry, const Sums<float, terms>& total) const {
    // Keeps the pivots clear of the rounding of a few stiff contacts.
    constexpr float regularisation = 1e-5F;
    const Float4 sum{total.sum[0], total.sum[1], total.sum[2], 0};
    const float own = stiffnesses[entry / stride].entry(time_step);
    const bool diagonal = entry / stride % stride == entry % stride;
    matrix[entry] = diagonal ? (1 + regularisation) * sum + Float4{own, own, own, 0} : sum;
  }
};

/// For each entry: the symmetric sweep operator on one pivot. After all, a matrix is minus its inverse.
struct SweepPivot {
  int stride, pivot;
  Span<Float4> before, after;

  PLIANT_FN void operator()(int item) const {
    const int column = item % stride;
    const int row = item / stride % stride;
    const int first = item - row * stride - column;
    // The constant matrix alone gives each pivot at least one.
    const Vec3<float> size = max(xyz(before[first + pivot * stride + pivot]), Vec3<float>::all(1));
    const Vec3<float> inverse{1 / size.x, 1 / size.y, 1 / size.z};
    const Vec3<float> entry = xyz(before[item]);
    if (row == pivot || column == pivot) {
      after[item] = with_w(row == column ? -inverse : entry * inverse, 0);
    } else {
      after[item] = with_w(entry - inverse * xyz(before[first + pivot * stride + max(row, column)]) *
                                       xyz(before[first + pivot * stride + min(row, column)]),
                           0);
    }
  }
};

}  // namespace pliant
