#pragma once

#include "engine/compute/mat3.hpp"
#include "engine/contact/contact_view.hpp"
#include "engine/solver/coarse/coarse_view.hpp"
#include "engine/solver/springs.hpp"

// Kernels that assemble ZᵀHZ. H is the masses, the springs, each vertex's share of its contacts, and linear
// elasticity about the present shape, to which the rigid motions of that shape cost exactly nothing.
namespace pliant {

/// Added to the diagonal, as a fraction of it: a stiff body's mass is lost in float32's rounding otherwise.
inline constexpr float coarse_regularisation = 4e-6F;

using Block = Sums<float, rigid_modes * rigid_modes>;

/// Adds a block and its mirror image.
PLIANT_FN void add_block(const CoarseView& coarse, ClusterPair pair, const Block& block) {
  const CoarseCluster a = coarse.clusters[pair.a];
  const int b = coarse.clusters[pair.b].index;
  PLIANT_UNROLL
  for (int term = 0; term < rigid_modes * rigid_modes; ++term) {
    if (pair.a == pair.b && term / rigid_modes < term % rigid_modes) continue;
    float& entry = coarse.matrix[a.entry(a.index, term / rigid_modes, rigid_modes * b + term % rigid_modes)];
    entry += block.sum[term];
    coarse.matrix[a.entry(b, term % rigid_modes, rigid_modes * a.index + term / rigid_modes)] = entry;
  }
}

struct SetArms {
  CoarseView coarse;
  VertexView vertices;

  PLIANT_FN void operator()(int cluster, int vertex) const {
    const int centre = coarse.clusters[cluster].centre;
    const Float4 arm =
        (vertices.high[vertex] - vertices.high[centre]) +
        ((vertices.low[vertex] - vertices.low[centre]) + (vertices.move[vertex] - vertices.move[centre]));
    coarse.arms[vertex] = with_w(xyz(arm), static_cast<float>(cluster));
  }
};

/// The displacement of a vertex in one mode.
template <class Real>
PLIANT_FN Vec3<Real> mode_shape(int mode, const Vec3<Real>& arm, const Vec3<Real>& free) {
  const Real zero(0.0F);
  switch (mode) {
    case 0:
      return {free.x, zero, zero};
    case 1:
      return {zero, free.y, zero};
    case 2:
      return {zero, zero, free.z};
    case 3:
      return {zero, -arm.z * free.y, arm.y * free.z};
    case 4:
      return {arm.z * free.x, zero, -arm.x * free.z};
    default:
      return {-arm.y * free.x, arm.x * free.y, zero};
  }
}

/// Over each block's Couplings.
struct AssembleCouplings {
  static constexpr int terms = rigid_modes * rigid_modes;
  CoarseView coarse;
  VertexView vertices;
  Span<Coupling> couplings;
  Span<ClusterPair> blocks;
  float time_step, viscous_step;  ///< See ElasticTerm.

  /// The symmetric part of a displacement gradient, times the volume.
  template <class Real>
  struct Strain {
    Vec3<Real> stretch, shear;  ///< The diagonal, and twice the rest.
  };

  template <class Real>
  struct Corners {
    Vec4<Real> arm[4];
    Vec3<Real> free[4];
    Vec3<Real> area[4];  ///< The volume times the gradient of the corner's shape function.

    [[nodiscard]] PLIANT_FN Strain<Real> strain(int cluster, int mode) const {
      Strain<Real> result{Vec3<Real>::zero(), Vec3<Real>::zero()};
      PLIANT_UNROLL
      for (int i = 0; i < 4; ++i) {
        const Vec3<Real> u = mode_shape(mode, arm[i].xyz, free[i]);
        const Vec3<Real> g = pick(arm[i].w == Real(static_cast<float>(cluster)), area[i], Vec3<Real>::zero());
        result.stretch = result.stretch + u * g;
        result.shear =
            result.shear + Vec3<Real>{u.y * g.z + u.z * g.y, u.z * g.x + u.x * g.z, u.x * g.y + u.y * g.x};
      }
      return result;
    }
  };

  template <class Real>
  [[nodiscard]] PLIANT_FN Corners<Real> load(Items<Real> items) const {
    const auto at = [&](Span<Float4> values, int corner) PLIANT_LAMBDA {
      return items.gather([&](int item) PLIANT_LAMBDA { return values[couplings[item].vertices[corner]]; });
    };
    const auto edge = [&](int corner) PLIANT_LAMBDA {
      return items
          .gather([&](int item) PLIANT_LAMBDA {
            const int a = couplings[item].vertices[0];
            const int b = couplings[item].vertices[corner];
            return (vertices.high[b] - vertices.high[a]) +
                   ((vertices.low[b] - vertices.low[a]) + (vertices.move[b] - vertices.move[a]));
          })
          .xyz;
    };
    const Mat3<Real> areas = Real(1.0F / 6) * cofactor(Mat3<Real>{edge(1), edge(2), edge(3)});
    return {{at(coarse.arms, 0), at(coarse.arms, 1), at(coarse.arms, 2), at(coarse.arms, 3)},
            {at(vertices.freedom, 0).xyz, at(vertices.freedom, 1).xyz, at(vertices.freedom, 2).xyz,
             at(vertices.freedom, 3).xyz},
            {-(areas.x + areas.y + areas.z), areas.x, areas.y, areas.z}};
  }

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int block, Items<Real> items) const {
    const ClusterPair pair = blocks[block];
    const CoarseCluster& material = coarse.clusters[pair.a];
    const Corners<Real> corners = load(items);
    const Real weight = items.load(couplings, &Coupling::rest).xyz.x * square(time_step);
    const Real mu = weight * (material.mu + material.viscosity / viscous_step);
    const Real lambda = weight * material.lambda;

    Strain<Real> stresses[rigid_modes];
    PLIANT_UNROLL
    for (int mode = 0; mode < rigid_modes; ++mode) {
      const Strain<Real> e = corners.strain(pair.b, mode);
      const Real pressure = lambda * (e.stretch.x + e.stretch.y + e.stretch.z);
      stresses[mode] = {(mu + mu) * e.stretch + Vec3<Real>::all(pressure), mu * e.shear};
    }
    auto sums = Sums<Real, terms>::zero();
    PLIANT_UNROLL
    for (int row = 0; row < rigid_modes; ++row) {
      const Strain<Real> e = corners.strain(pair.a, row);
      PLIANT_UNROLL
      for (int column = 0; column < rigid_modes; ++column) {
        sums.sum[rigid_modes * row + column] =
            dot(e.stretch, stresses[column].stretch) + dot(e.shear, stresses[column].shear);
      }
    }
    return sums;
  }

  PLIANT_FN void finish(int block, const Block& total) const { add_block(coarse, blocks[block], total); }
};

/// Over each block's springs, after AssembleCouplings.
struct AssembleSprings {
  static constexpr int terms = rigid_modes * rigid_modes;
  CoarseView coarse;
  Span<Float4> freedom;
  SpringView springs;
  Span<int> members;
  Span<ClusterPair> blocks;

  [[nodiscard]] PLIANT_FN Vec3<float> stretch(const Spring& spring, int cluster, int mode) const {
    Vec3<float> sum = Vec3<float>::zero();
    spring.visit_ends([&](int vertex, float weight) PLIANT_LAMBDA {
      if (vertex >= coarse.arms.size || coarse.arms[vertex].w != static_cast<float>(cluster)) return;
      sum = sum + weight * mode_shape(mode, xyz(coarse.arms[vertex]), xyz(freedom[vertex]));
    });
    return sum;
  }

  PLIANT_FN Block operator()(int block, int member) const {
    const Spring& spring = springs.springs[members[member]];
    Vec3<float> stretches[2][rigid_modes];
    for (int i = 0; i < 2 * rigid_modes; ++i)
      stretches[i / rigid_modes][i % rigid_modes] =
          stretch(spring, i < rigid_modes ? blocks[block].a : blocks[block].b, i % rigid_modes);
    Block sums = Block::zero();
    PLIANT_UNROLL
    for (int term = 0; term < terms; ++term)
      sums.sum[term] =
          springs.stiffness(spring) * dot(stretches[0][term / rigid_modes], stretches[1][term % rigid_modes]);
    return sums;
  }

  PLIANT_FN void finish(int block, const Block& total) const { add_block(coarse, blocks[block], total); }
};

/// Over each cluster's vertices, after the other two.
struct AssembleVertices {
  static constexpr bool long_ranges = true;
  static constexpr int terms = rigid_modes * rigid_modes;
  CoarseView coarse;
  Span<Float4> freedom;
  Span<Float4> goals;  ///< w: the weight of the vertex's inertia and springs.
  ContactView contacts;
  Span<float> smallest_pivots;
  Span<float>
      borrowed;  ///< For an equilibrium, how much of its mass stands in for each body's inertia. Else empty.

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int cluster, Items<Real> items) const {
    // A contact's weights on one side add up to one, so |weight| is exact where that side moves as a whole.
    const auto lumped = [&](Float4 Response::*part) PLIANT_LAMBDA {
      return items
          .gather([&](int vertex) PLIANT_LAMBDA {
            return contacts.sum_at(vertex, [&](Incidence i) PLIANT_LAMBDA {
              return abs(i.weight) * (contacts.responses[i.contact].*part);
            });
          })
          .xyz;
    };
    const Vec3<Real> on =
        Vec3<Real>::all(items.load(goals).w +
                        items.load(freedom).w *
                            (borrowed.size > 0 ? borrowed[coarse.clusters[cluster].body] : 0)) +
        lumped(&Response::stiffness);
    const Vec3<Real> off = lumped(&Response::coupling);
    const Mat3<Real> weight{{on.x, off.z, off.y}, {off.z, on.y, off.x}, {off.y, off.x, on.z}};

    const Vec3<Real> arm = items.load(coarse.arms).xyz;
    const Vec3<Real> free = items.load(freedom).xyz;
    auto sums = Sums<Real, terms>::zero();
    PLIANT_UNROLL
    for (int row = 0; row < rigid_modes; ++row) {
      const Vec3<Real> force = weight * mode_shape(row, arm, free);
      PLIANT_UNROLL
      for (int column = 0; column <= row; ++column) {
        sums.sum[rigid_modes * row + column] = sums.sum[rigid_modes * column + row] =
            dot(force, mode_shape(column, arm, free));
      }
    }
    return sums;
  }

  PLIANT_FN void finish(int cluster, const Block& total) const {
    const CoarseCluster own = coarse.clusters[cluster];
    PLIANT_UNROLL
    for (int term = 0; term < terms; ++term) {
      float& entry =
          coarse
              .matrix[own.entry(own.index, term / rigid_modes, rigid_modes * own.index + term % rigid_modes)];
      entry += total.sum[term];
      if (term / rigid_modes != term % rigid_modes) continue;
      smallest_pivots[rigid_modes * cluster + term / rigid_modes] =
          term / rigid_modes < own.used_modes ? coarse_regularisation * entry : 0;
      entry *= 1 + coarse_regularisation;
    }
  }
};

}  // namespace pliant
