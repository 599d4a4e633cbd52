#pragma once

#include "engine/solver/coarse/coarse_view.hpp"

// Inverts every family's dense matrix at once, a cluster at a time, by the symmetric sweep operator. With P
// the inverse of block k, a sweep makes Aᵢⱼ −= Aᵢₖ·P·Aₖⱼ, Aᵢₖ = Aᵢₖ·P, Aₖⱼ = P·Aₖⱼ and Aₖₖ = −P. After all, A
// is −A⁻¹. An inverse, unlike a factor, is applied without any serial dependence.
namespace pliant {

/// Rows of coarse vectors that carry block row k from one kernel to the next.
struct Panel {
  Span<float> values;

  [[nodiscard]] PLIANT_FN long columns() const { return values.size / rows; }
  /// Aₖⱼ
  [[nodiscard]] PLIANT_FN long before(int mode, int column) const { return mode * columns() + column; }
  /// P·Aₖⱼ, and −P in block k.
  [[nodiscard]] PLIANT_FN long after(int mode, int column) const {
    return before(rigid_modes + mode, column);
  }
  /// 0 in block k, else 1.
  [[nodiscard]] PLIANT_FN long kept(int column) const { return before(2 * rigid_modes, column); }

  static constexpr int rows = 2 * rigid_modes + 1;
};

/// For each family: replaces block k with −P. A mode is left out if it moves nothing, or if rounding has
/// eaten its pivot: any stand-in for that would grow from pivot to pivot.
struct InvertPivot {
  CoarseView coarse;
  Span<int> first_clusters;
  Span<float> smallest_pivots;
  Panel panel;
  int k;

  PLIANT_FN void operator()(int family) const {
    const CoarseCluster own = coarse.clusters[first_clusters[family]];
    if (k >= own.count) return;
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
      const float smallest = smallest_pivots[rigid_modes * (first_clusters[family] + k) + p];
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
    for (int column = max(rigid_modes * (k - 1), 0); column < (k == 0 ? own.stride : rigid_modes * (k + 1));
         ++column) {
      panel.values[panel.kept(own.first_column + column)] = column / rigid_modes == k ? 0 : 1;
    }
  }
};

/// Over each family's columns.
struct FillPanel {
  CoarseView coarse;
  Span<int> first_clusters;
  Panel panel;
  int k;

  [[nodiscard]] PLIANT_FN bool skips(int family) const {
    return k >= coarse.clusters[first_clusters[family]].count;
  }

  template <class Real>
  PLIANT_FN void operator()(int family, Items<Real> columns) const {
    const CoarseCluster& own = coarse.clusters[first_clusters[family]];
    const int column = own.first_column + columns.first;
    const Mask<Real> outside = load_run<Real>(panel.values, panel.kept(column)) > Real(0.0F);
    Real before[rigid_modes];
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode)
      before[mode] = load_run<Real>(coarse.matrix, own.entry(k, mode, columns.first));
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode) {
      Real after(0.0F);
      PLIANT_UNROLL
      for (int other = 0; other < rigid_modes; ++other)
        after -= before[other] * coarse.matrix[own.entry(k, mode, rigid_modes * k + other)];
      store_run(panel.values, panel.before(mode, column), before[mode]);
      store_run(panel.values, panel.after(mode, column), select(outside, after, before[mode]));
    }
  }
};

/// Over each cluster's columns.
struct SweepRows {
  CoarseView coarse;
  Panel panel;
  int k;

  [[nodiscard]] PLIANT_FN bool skips(int cluster) const { return k >= coarse.clusters[cluster].count; }

  template <class Real>
  PLIANT_FN void operator()(int cluster, Items<Real> columns) const {
    const CoarseCluster own = coarse.clusters[cluster];
    const int column = own.first_column + columns.first;
    const Real kept = load_run<Real>(panel.values, panel.kept(column));
    Real after[rigid_modes];
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode)
      after[mode] = load_run<Real>(panel.values, panel.after(mode, column));
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode) {
      const long entry = own.entry(own.index, mode, columns.first);
      Real value = kept * load_run<Real>(coarse.matrix, entry);
      PLIANT_UNROLL
      for (int other = 0; other < rigid_modes; ++other) {
        value -= after[other] *
                 panel.values[panel.before(other, own.first_column + rigid_modes * own.index + mode)];
      }
      store_run(coarse.matrix, entry, own.index == k ? after[mode] : value);
    }
  }
};

}  // namespace pliant
