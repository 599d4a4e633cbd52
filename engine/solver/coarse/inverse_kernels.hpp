#pragma once

#include "engine/solver/coarse/coarse_view.hpp"

// Inverts every family's dense matrix at once, a cluster at a time, by the symmetric sweep operator. With P
// the inverse of block k, a sweep makes Aᵢⱼ −= Aᵢₖ·P·Aₖⱼ, Aᵢₖ = Aᵢₖ·P, Aₖⱼ = P·Aₖⱼ and Aₖₖ = −P. After all, A
// is −A⁻¹. An inverse, unlike a factor, is applied without any serial dependence.
namespace pliant {

/// Rows of coarse vectors that carry block row k to the other rows. Pivots take two sets in turn, so that the
/// next can be made while this one is read.
struct Panel {
  Span<float> values;
  int k;

  /// Aₖⱼ
  [[nodiscard]] PLIANT_FN long before(int mode, int column) const {
    return (k % 2 * 2 * rigid_modes + mode) * (values.size / rows) + column;
  }
  /// P·Aₖⱼ, and −P in block k.
  [[nodiscard]] PLIANT_FN long after(int mode, int column) const {
    return before(rigid_modes + mode, column);
  }

  template <class Real>
  [[nodiscard]] PLIANT_FN Mask<Real> is_outside(Items<Real> columns) const {
    return columns.before(rigid_modes * k) || !columns.before(rigid_modes * (k + 1));
  }

  static constexpr int rows = 4 * rigid_modes;
};

/// The base of kernels for each family's cluster k.
struct OverPivots {
  CoarseView coarse;
  Panel panel;

  [[nodiscard]] PLIANT_FN bool skips(int cluster) const { return coarse.clusters[cluster].index != panel.k; }
};

/// Over one item: replaces block k with −P. A mode is left out if it moves nothing, or if rounding has eaten
/// its pivot: any stand-in for that would grow from pivot to pivot.
struct InvertPivot : OverPivots {
  Span<float> smallest_pivots;

  PLIANT_FN void operator()(int cluster, int /*item*/) const {
    const CoarseCluster own = coarse.clusters[cluster];
    const int k = panel.k;
    float a[rigid_modes][rigid_modes];
    const auto each_entry = [&](const auto& visit) PLIANT_LAMBDA {
      PLIANT_UNROLL
      for (int term = 0; term < rigid_modes * rigid_modes; ++term)
        visit(term / rigid_modes, term % rigid_modes);
    };
    each_entry([&](int i, int j)
                   PLIANT_LAMBDA { a[i][j] = coarse.matrix[own.entry(k, i, rigid_modes * k + j)]; });
    PLIANT_UNROLL
    for (int p = 0; p < rigid_modes; ++p) {
      const float smallest = smallest_pivots[rigid_modes * cluster + p];
      const float inverse = smallest > tiny && a[p][p] > smallest / 2 ? 1 / a[p][p] : 0;
      each_entry([&](int i, int j) PLIANT_LAMBDA {
        if (i != p && j != p) a[i][j] -= a[i][p] * inverse * a[p][j];
      });
      each_entry([&](int i, int j) PLIANT_LAMBDA {
        if (i == p || j == p) a[i][j] = i == j ? -inverse : a[i][j] * inverse;
      });
    }
    each_entry([&](int i, int j)
                   PLIANT_LAMBDA { coarse.matrix[own.entry(k, i, rigid_modes * k + j)] = a[i][j]; });
  }
};

/// Over its columns.
struct FillPanel : OverPivots {
  template <class Real>
  PLIANT_FN void operator()(int cluster, Items<Real> columns) const {
    const CoarseCluster own = coarse.clusters[cluster];
    const int k = panel.k;
    const int column = own.first_column + columns.first;
    Real before[rigid_modes];
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode)
      before[mode] = load_run<Real>(coarse.matrix, own.entry(k, mode, columns.first));
    Real after[rigid_modes];
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode) {
      after[mode] = Real(0.0F);
      PLIANT_UNROLL
      for (int other = 0; other < rigid_modes; ++other)
        after[mode] -= before[other] * coarse.matrix[own.entry(k, mode, rigid_modes * k + other)];
    }
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode) {
      store_run(panel.values, panel.before(mode, column), before[mode]);
      store_run(panel.values, panel.after(mode, column),
                select(panel.is_outside(columns), after[mode], before[mode]));
    }
  }
};

/// Over each cluster's columns.
struct SweepRows {
  CoarseView coarse;
  Panel panel;

  [[nodiscard]] PLIANT_FN bool skips(int cluster) const {
    const CoarseCluster& own = coarse.clusters[cluster];
    return panel.k < 0 || panel.k >= own.count || own.index >= reach(cluster);
  }

  /// Beyond it, block row k is zero and changes nothing. Clusters lie in order along a body, so that spares a
  /// long one two thirds of the work.
  [[nodiscard]] PLIANT_FN int reach(int cluster) const {
    return coarse.clusters[cluster - coarse.clusters[cluster].index + panel.k].reach;
  }

  template <class Real>
  PLIANT_FN void operator()(int cluster, Items<Real> columns) const {
    const CoarseCluster own = coarse.clusters[cluster];
    const int column = own.first_column + columns.first;
    if (columns.first >= rigid_modes * reach(cluster)) return;
    // All loads come before any store, which might alias them, so that a GPU waits for memory once.
    Real rows[rigid_modes];
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode) {
      rows[mode] = where(panel.is_outside(columns),
                         load_run<Real>(coarse.matrix, own.entry(own.index, mode, columns.first)));
    }
    PLIANT_UNROLL
    for (int other = 0; other < rigid_modes; ++other) {
      const Real after = load_run<Real>(panel.values, panel.after(other, column));
      const float* factors =
          panel.values.run(panel.before(other, own.first_column + rigid_modes * own.index), rigid_modes);
      PLIANT_UNROLL
      for (int mode = 0; mode < rigid_modes; ++mode) rows[mode] -= after * factors[mode];
    }
    if (own.index == panel.k) {
      PLIANT_UNROLL
      for (int mode = 0; mode < rigid_modes; ++mode)
        rows[mode] = load_run<Real>(panel.values, panel.after(mode, column));
    }
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode)
      store_run(coarse.matrix, own.entry(own.index, mode, columns.first), rows[mode]);
  }
};

}  // namespace pliant
