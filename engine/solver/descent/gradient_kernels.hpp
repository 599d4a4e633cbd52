#pragma once

#include "engine/solver/descent/view.hpp"

// The first half of an iteration: the gradient, whether it is small enough, and the next direction's β.
namespace pliant {

/// After AddElasticDiagonal.
struct GatherDiagonal {
  DescentView v;

  PLIANT_FN void operator()(int vertex) const {
    const float weight = v.goals[vertex].w;
    v.diagonal[vertex] = v.elastic.solids.slots.total_at(vertex) + Float4{weight, weight, weight, 0};
  }
};

struct AddElasticGradient : OverTiles {
  template <class Real>
  PLIANT_FN void operator()(int tile, Items<Real> tets) const {
    v.elastic.add_gradient(tile, tets);
  }
};

struct AddClothGradient : OverSheetTiles {
  template <class Real>
  PLIANT_FN void operator()(int tile, Items<Real> facets) const {
    v.cloth.add_gradient(tile, facets);
  }
};

struct Respond : OverClusters {
  bool moved;  ///< Since the contacts were found.

  template <class Real>
  PLIANT_FN void operator()(int /*cluster*/, Items<Real> contacts) const {
    // Friction follows the normal force slowly, as conjugate directions need a steady objective.
    constexpr float catch_up = 0.2F;
    if (moved && !v.contacts.weak) v.contacts.follow(contacts, v.vertices.move);
    v.contacts.respond(contacts, v.vertices.move, v.friction, moved ? catch_up : 0);
  }
};

/// The gradient, its Jacobi step, and its restriction to the coarse space.
struct GatherGradient : OverClusters {
  static constexpr int terms = rigid_modes + 1;

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int /*cluster*/, Items<Real> items) const {
    Float4 gradients[width<Real>];
    Float4 diagonals[width<Real>];
    Float4 constraints[width<Real>];
    for (int lane = 0; lane < width<Real>; ++lane) {
      const Float4 elastic =
          v.elastic.solids.slots.total_at(items[lane]) + v.cloth.sheets.slots.total_at(items[lane]);
      Float4 own_gradient = elastic;
      Float4 own_diagonal = v.diagonal.size > 0 ? v.diagonal[items[lane]] : Float4{1, 1, 1, 0};
      v.contacts.add_at(items[lane], own_gradient, own_diagonal);
      v.springs.add_at(
          items[lane], [&](const Spring& spring) PLIANT_LAMBDA { return spring.relative(v.vertices.move); },
          own_gradient, own_diagonal);
      gradients[lane] = own_gradient;
      diagonals[lane] = own_diagonal;
      constraints[lane] = own_gradient - elastic;
    }
    const Vec4<Real> goal = items.load(v.goals);
    const Vec4<Real> freedom = items.load(v.vertices.freedom);
    const Vec3<Real> inertial = goal.w * (items.load(v.vertices.move).xyz - goal.xyz);
    const Vec3<Real> gradient =
        inertial - freedom.w * broadcast<Real>(v.fall) +
        gather_lanes<Real>([&](int lane) PLIANT_LAMBDA { return gradients[lane]; }).xyz;
    const Vec3<Real> diagonal =
        gather_lanes<Real>([&](int lane) PLIANT_LAMBDA { return diagonals[lane]; }).xyz;
    const Vec3<Real> g = freedom.xyz * gradient;
    items.store(v.gradient, {gradient, Real(0.0F)});
    auto sums = Sums<Real, terms>::zero();
    sums.sum[0] = g.x;
    sums.sum[1] = g.y;
    sums.sum[2] = g.z;
    if (v.coarse.exists()) v.coarse.restrict(items, g, sums);
    if (v.diagonal.size > 0)
      items.store(v.preconditioned, {{g.x / diagonal.x, g.y / diagonal.y, g.z / diagonal.z}, Real(0.0F)});
    sums.sum[rigid_modes] =
        v.quasistatic
            ? norm(gradient - g) + norm(inertial) +
                  norm(gather_lanes<Real>([&](int lane) PLIANT_LAMBDA { return constraints[lane]; }).xyz)
            : dot((Real(1.0F) / goal.w) * g, g);
    return sums;
  }

  PLIANT_FN void finish(int cluster, const Sums<float, terms>& total) const {
    if (v.coarse.exists()) v.coarse.set_load(cluster, total);
    v.cluster_sums[cluster].net = {total.sum[0], total.sum[1], total.sum[2], total.sum[rigid_modes]};
  }
};

struct AddCoarseCorrection : OverClusters {
  static constexpr int terms = 8;

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int cluster, Items<Real> items) const {
    const Vec4<Real> freedom = items.load(v.vertices.freedom);
    Vec3<Real> z = items.load(v.preconditioned).xyz;
    if (v.coarse.exists()) z = z + freedom.xyz * v.coarse.correction(cluster, items);
    const Vec3<Real> g = items.load(v.gradient).xyz;
    const Vec3<Real> drift = freedom.w * z;
    items.store(v.preconditioned, {z, Real(0.0F)});
    return {{dot(g, z), dot(items.load(v.gradient_before).xyz, z), dot(g, items.load(v.direction).xyz),
             dot(drift, z), freedom.w * norm2(items.load(v.vertices.move).xyz), drift.x, drift.y, drift.z},
            Real(0.0F)};
  }

  PLIANT_FN void finish(int cluster, const Sums<float, terms>& total) const {
    ClusterSums& sums = v.cluster_sums[cluster];
    sums.gz = total.sum[0];
    sums.cross = total.sum[1];
    sums.gp = total.sum[2];
    sums.z2 = total.sum[3];
    sums.move2 = total.sum[4];
    sums.drift = {total.sum[5], total.sum[6], total.sum[7], 0};
  }
};

/// The residual estimates the root mean square error of the positions, over that of the step's motion.
///
/// H is at least the masses, so the error is at most |g|/m: tight for soft bodies, and useless for stiff
/// ones. With the coarse space, the error is a modest multiple of z, which grows with the island's slowness.
/// The net force must be small as well, since a stiff body is far out of balance when it is very nearly in
/// place.
///
/// An equilibrium has no masses, and the way to it does not matter. Its error is that of the strain, over the
/// strain: the root of gᵀH⁻¹g over twice the energy, which motions that cost nothing leave alone. Where there
/// is hardly any strain, rounding swamps that, and positions are judged instead, unless the body is simply at
/// rest.
struct Assess : OverIslands {
  static constexpr int terms = 12;

  PLIANT_FN Sums<float, terms> operator()(int /*island*/, int member) const {
    const ClusterSums& s = v.cluster_sums[v.island_members[member]];
    return {{s.gz, s.cross, s.gp, s.z2, s.move2, s.net.x, s.net.y, s.net.z, s.net.w, s.drift.x, s.drift.y,
             s.drift.z},
            0};
  }

  [[nodiscard]] PLIANT_FN float estimate(const Island& island, float slowness,
                                         const Sums<float, terms>& total) const {
    constexpr float net_force_weight = 0.25F;
    const auto root_mean = [&](int term) PLIANT_LAMBDA { return sqrt(total.sum[term] / island.mass); };
    const float by_z = 5 * slowness * root_mean(3);
    const float by_net_force =
        net_force_weight * norm((1 / island.mass) * Vec3<float>{total.sum[5], total.sum[6], total.sum[7]});
    if (!v.quasistatic) {
      return min(root_mean(8), v.has_coarse ? max(by_z, by_net_force) : huge) /
             max(root_mean(4), island.least_motion);
    }

    constexpr float motion_weight = 0.03F;  // The moves' own rounding limits what can be reached.
    constexpr float small_strain = 2e-3F;
    constexpr float large_strain = 0.25F;  // More does not excuse a larger error.
    const float gz = abs(total.sum[0]);
    const float of_strain =
        3 * slowness * sqrt(gz / (2 * min(island.energy, square(large_strain) * island.rigidity) + tiny));
    const float of_positions = by_z / max(motion_weight * root_mean(4), island.least_motion);
    const float from_rest = sqrt((island.energy + 10 * gz) / island.rigidity) / small_strain;
    const float weight = island.mass * norm(xyz(v.fall));
    const float loads = weight + total.sum[8];
    const float imbalance = island.mass * by_net_force;
    return min(max(min(of_strain, of_positions), loads > 0 ? 2 * imbalance / loads : 0),
               max(from_rest, weight > 0 ? imbalance / weight : 0));
  }

  PLIANT_FN void finish(int index, const Sums<float, terms>& total) const {
    Island& island = v.islands[index];
    const Vec3<float> net{total.sum[5], total.sum[6], total.sum[7]};
    const float residual = estimate(island, max(v.slowness[index], v.least_slowness[0]), total);
    island.residual = residual < huge ? residual : huge;

    // Only inertia resists a free island's translation, so that part of z is made exact. Its momentum is then
    // right after any number of iterations.
    Vec3<float> common = (1 / island.mass) * (Vec3<float>{total.sum[9], total.sum[10], total.sum[11]} - net);
    if (island.free == 0 || !(dot(net, common) < total.sum[0] / 2)) common = Vec3<float>::zero();
    island.common = with_w(common, 0);
    island.net = with_w(net, 0);

    const Products products{total.sum[0] - dot(net, common), island.gz_before,
                            total.sum[1] - dot(xyz(island.net_before), common), total.sum[2],
                            island.gp_before};
    island.beta = choose_beta(v.beta, products);
    island.gz = products.gz;
    island.gp = island.beta > 0 ? island.beta * products.gp - products.gz : -products.gz;
  }
};

/// Over all islands: retires those that are done, and says whether to go on.
struct Decide {
  static constexpr int terms = 2;
  DescentView v;
  int iterations;  ///< Since the last time.

  PLIANT_FN Sums<float, terms> operator()(int /*all*/, int index) const {
    Island& island = v.islands[index];
    const float travel = static_cast<float>(iterations * island.active) * island.alpha * island.violence;
    const bool accurate = is_accurate(island.residual, v.tolerance);
    if (island.mass == 0 || (accurate && v.run[0].done + iterations >= v.run[0].least)) island.active = 0;
    return {{static_cast<float>(island.active), travel}, island.residual};
  }

  PLIANT_FN void finish(int /*all*/, const Sums<float, terms>& total) const {
    Run& run = v.run[0];
    run.done += iterations;
    run.residual = total.peak;
    run.travel += total.sum[1];
    const bool strayed = run.travel > run.most_travel && run.done >= 3;
    v.go[0] = total.sum[0] > 0 && run.done < run.most && !strayed ? 1 : 0;
  }
};

}  // namespace pliant
