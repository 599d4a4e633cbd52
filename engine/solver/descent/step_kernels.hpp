#pragma once

#include "engine/solver/descent/view.hpp"

// The second half of an iteration: the direction, and how far to go along it.
namespace pliant {

struct SetDirection : OverClusters {
  static constexpr int terms = 1;

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int cluster, Items<Real> items) const {
    const float beta = v.island(cluster).beta;
    Vec3<Real> p = broadcast<Real>(v.island(cluster).common) - items.load(v.preconditioned).xyz;
    if (beta > 0) p = p + Real(beta) * items.load(v.direction).xyz;
    items.store(v.direction, {p, Real(0.0F)});
    return {{dot(items.load(v.goals).w * p, p)}, norm2(p)};
  }

  PLIANT_FN void finish(int cluster, const Sums<float, terms>& total) const {
    v.cluster_sums[cluster].inertia = total.sum[0];
    v.cluster_sums[cluster].longest = total.peak;
  }
};

struct SumElasticCurvature : OverTiles {
  static constexpr int terms = 1;

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int tile, Items<Real> tets) const {
    const Mat3<Real> df = v.elastic.solids.gradient_of(tets, v.direction);
    return {{v.elastic.curvature(tile, tets, df)}, norm2(df)};
  }

  PLIANT_FN void finish(int tile, const Sums<float, terms>& total) const {
    v.tile_sums[tile] = {{total.sum[0], 0, 0}, total.peak};
  }
};

struct SumClothGrowth : OverSheetTiles {
  static constexpr int terms = 3;

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int tile, Items<Real> facets) const {
    return v.cloth.growth(tile, facets, v.direction);
  }

  PLIANT_FN void finish(int tile, const Sums<float, terms>& total) const {
    v.sheet_sums[tile] = {{total.sum[0], total.sum[1], total.sum[2]}, total.peak};
  }
};

struct SumSpringCurvature : OverClusters {
  static constexpr int terms = 1;

  PLIANT_FN Sums<float, terms> operator()(int /*cluster*/, int item) const {
    const Spring& spring = v.springs.springs[item];
    return {{v.springs.stiffness(spring) * norm2(xyz(spring.relative(v.direction)))}, 0};
  }

  PLIANT_FN void finish(int cluster, const Sums<float, terms>& total) const {
    v.cluster_sums[cluster].spring_curvature = total.sum[0];
  }
};

/// The best step without the contacts, which can only shorten it. It changes no tet's F by more than one: a
/// parabola says little beyond that.
struct ChooseTrial : OverIslands {
  static constexpr int terms = 3;

  PLIANT_FN Sums<float, terms> operator()(int island, int member) const {
    const int cluster = v.island_members[member];
    Sums<float, terms> sums{
        {v.cluster_sums[cluster].inertia + v.cluster_sums[cluster].spring_curvature, 0, 0},
        sqrt(v.cluster_sums[cluster].longest) / v.islands[island].longest_step};
    const auto include = [&](Range tiles, Span<TileSums> tile_sums) PLIANT_LAMBDA {
      for (int tile = tiles.begin; tile < tiles.end; ++tile) {
        const SlopeGrowth<float> growth = tile_sums[tile].growth;
        sums.include({{growth.linear, growth.quadratic, growth.cubic}, sqrt(tile_sums[tile].violence)});
      }
    };
    include(v.elastic.solids.cluster_tiles[cluster], v.tile_sums);
    include(v.cloth.sheets.cluster_tiles[cluster], v.sheet_sums);
    return sums;
  }

  PLIANT_FN void finish(int index, const Sums<float, terms>& total) const {
    Island& island = v.islands[index];
    island.growth = {total.sum[0], total.sum[1], total.sum[2]};
    island.violence = total.peak;
    const float trial = level_step(island.gp, island.growth, 1 / (total.peak + tiny));
    island.trial = trial > 0 && trial < huge ? trial : 0;
  }
};

struct SampleContacts : OverClusters {
  static constexpr int terms = samples + 1;

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int cluster, Items<Real> items) const {
    const ContactLine<Real> line(ContactLanes<Real>(v.contacts.contacts, items), v.vertices.move,
                                 v.direction);
    auto sums = Sums<Real, terms>::zero();
    sums.sum[samples] = line.curvature();
    if (v.newton_step) return sums;
    if (v.quasistatic) sums.peak = line.closing_rate();
    const Real start = line.slope(0);
    PLIANT_UNROLL
    for (int sample = 0; sample < samples; ++sample) {
      sums.sum[sample] = line.slope(sample_fraction(sample) * v.island(cluster).trial) - start;
    }
    return sums;
  }

  PLIANT_FN void finish(int cluster, const Sums<float, terms>& total) const {
    PLIANT_UNROLL
    for (int sample = 0; sample < samples; ++sample)
      v.cluster_sums[cluster].contact_rises[sample] = total.sum[sample];
    v.cluster_sums[cluster].contact_curvature = total.sum[samples];
    v.cluster_sums[cluster].closing_rate = total.peak;
  }
};

struct ChooseAlpha : OverIslands {
  static constexpr int terms = samples + 1;

  PLIANT_FN Sums<float, terms> operator()(int /*island*/, int member) const {
    const ClusterSums& s = v.cluster_sums[v.island_members[member]];
    return {
        {s.contact_rises[0], s.contact_rises[1], s.contact_rises[2], s.contact_rises[3], s.contact_curvature},
        s.closing_rate};
  }

  PLIANT_FN void finish(int index, const Sums<float, terms>& total) const {
    Island& island = v.islands[index];
    const float curvature = island.growth.linear + total.sum[samples];
    SlopeGrowth<float> growth = island.growth;
    if (v.newton_step) growth.linear = curvature;
    float alpha = choose_step(island.gp, growth, island.trial, total.sum);
    // Contacts far stiffer than the rest end the descent long before the first sample, and a chord to that
    // would fling the island away.
    const float newton = -island.gp / curvature;
    if (!v.quasistatic && newton > 0 && alpha < sample_fraction(0) * island.trial && alpha > 8 * newton)
      alpha = 2 * newton;
    // Without inertia, a weak constraint closes so sharply that samples beyond it say nothing of the way
    // there.
    if (v.quasistatic) alpha = max(alpha, min(min(newton, island.trial), alpha + 1 / (total.peak + tiny)));
    island.alpha = alpha > 0 && alpha <= island.trial ? alpha : 0;  // So no NaN ever reaches a position.
    island.gz_before = island.gz;
    island.gp_before = island.gp;
    island.net_before = island.net;
    island.momentum = 1 + island.beta * island.momentum;
    const float slowness = min(island.alpha * island.momentum, 64.0F);
    v.slowness[index] += (slowness - v.slowness[index]) * (slowness > v.slowness[index] ? 0.25F : 0.03F);
  }
};

struct TakeStep : OverClusters {
  PLIANT_FN void operator()(int cluster, int vertex) const {
    const float alpha = v.island(cluster).alpha;
    if (alpha > 0) v.vertices.move[vertex] = v.vertices.move[vertex] + alpha * v.direction[vertex];
    v.gradient_before[vertex] = v.gradient[vertex];
  }
};

}  // namespace pliant
