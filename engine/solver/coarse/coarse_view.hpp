#pragma once

#include "engine/compute/executor.hpp"
#include "engine/solver/coarse/coarse_plan.hpp"

namespace pliant {

/// The coarse space as a solver's kernels use it. The columns of Z are the rigid motions of each cluster,
/// less held coordinates, and the correction for a gradient g is Z·(ZᵀHZ)⁻¹·Zᵀg.
struct CoarseView {
  Span<CoarseCluster> clusters;
  Span<Float4> arms;    ///< From the cluster's centre to each vertex. w: the cluster.
  Span<float> matrix;   ///< −(ZᵀHZ)⁻¹, family by family.
  Span<float> loads;    ///< Zᵀg
  Span<float> amounts;  ///< Of each cluster's modes in the correction.

  [[nodiscard]] PLIANT_FN bool exists() const { return clusters.size > 0; }

  /// Writes the vertices' share of Zᵀg into the first six sums. `gradient` is zero in held coordinates.
  template <class Real, int Terms>
  PLIANT_FN void restrict(Items<Real> vertices, const Vec3<Real>& gradient, Sums<Real, Terms>& sums) const {
    const Vec3<Real> torque = cross(vertices.load(arms).xyz, gradient);
    const Real values[rigid_modes] = {gradient.x, gradient.y, gradient.z, torque.x, torque.y, torque.z};
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode) sums.sum[mode] = values[mode];
  }

  template <int Terms>
  PLIANT_FN void set_load(int cluster, const Sums<float, Terms>& total) const {
    const CoarseCluster& own = clusters[cluster];
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode)
      loads[own.first_column + rigid_modes * own.index + mode] = total.sum[mode];
  }

  /// The correction at a cluster's vertices, held coordinates included.
  template <class Real>
  [[nodiscard]] PLIANT_FN Vec3<Real> correction(int cluster, Items<Real> vertices) const {
    const float* amount = amounts.run(static_cast<long>(rigid_modes) * cluster, rigid_modes);
    const Vec3<Real> turn{Real(amount[3]), Real(amount[4]), Real(amount[5])};
    return Vec3<Real>{Real(amount[0]), Real(amount[1]), Real(amount[2])} +
           cross(turn, vertices.load(arms).xyz);
  }
};

/// Over each cluster's columns: turns `loads` into `amounts`.
struct SolveCoarse {
  static constexpr int terms = rigid_modes;
  CoarseView coarse;

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int cluster, Items<Real> columns) const {
    const CoarseCluster& own = coarse.clusters[cluster];
    const Real load = load_run<Real>(coarse.loads, own.first_column + columns.first);
    auto sums = Sums<Real, terms>::zero();
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode) {
      sums.sum[mode] = load * load_run<Real>(coarse.matrix, own.entry(own.index, mode, columns.first));
    }
    return sums;
  }

  PLIANT_FN void finish(int cluster, const Sums<float, terms>& total) const {
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode)
      coarse.amounts[rigid_modes * cluster + mode] = -total.sum[mode];
  }
};

}  // namespace pliant
