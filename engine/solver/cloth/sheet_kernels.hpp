#pragma once

#include "engine/compute/executor.hpp"
#include "engine/solver/cloth/sheets.hpp"
#include "engine/solver/vertices.hpp"

// Kernels over tiles for cloth's term of a step's objective: h² times its stretch and bending, and its
// damping. That acts on the rates of Green's strain and of the hinges' curvatures, which no rigid motion
// changes.
namespace pliant {

struct SetStartMotion {
  SheetView sheets;
  VertexView vertices;

  template <class Real>
  PLIANT_FN void operator()(int /*tile*/, Items<Real> facets) const {
    const FacetMotion<Real> motion =
        sheets.motion_of(facets, vertices.high) + sheets.motion_of(facets, vertices.low);
    sheets.start.store_matrix(facets, motion.hinges);
    sheets.start.store_vector(facets, 9, motion.f.u);
    sheets.start.store_vector(facets, 12, motion.f.v);
  }
};

struct ClothTerm {
  SheetView sheets;
  Span<Float4> moves;
  float time_step;

  /// Into the slots.
  template <class Real>
  PLIANT_FN void add_gradient(int tile, Items<Real> facets) const {
    const SheetTile& fabric = sheets.tiles[tile];
    sheets.prefetch(facets);
    const FacetMotion<Real> change = sheets.motion_of(facets, moves);
    const FacetMotion<Real> now = sheets.start_motion(facets) + change;
    const Vec3<Real> normal = cross(now.f.u, now.f.v);

    // The derivatives with respect to F, the hinges and Fu × Fv, each with the others fixed.
    Mat32<Real> stress = Membrane<Real>(fabric.weave, now.f).stress();
    const Mat3<Real> rigidity = Real(fabric.bend) * sheets.coupling(facets);
    Mat3<Real> moments = sheets.bends(facets, now.hinges, normal) * rigidity;
    Vec3<Real> lift = -(moments * sheets.rest.load_vector(facets, SheetView::along_normal));
    if (fabric.damping > 0) {
      const Real rate(fabric.damping / time_step);
      stress = stress +
               now.f * (rate * viscous_tension(fabric.weave,
                                               symmetric_product(now.f - Real(0.5F) * change.f, change.f)));
      const Vec3<Real> torques = rate * (rigidity * bending_change(now, change));
      moments = moments + outer(normal, torques);
      lift = lift + now.hinges * torques;
    }

    const Real scale = sheets.rest.load(facets, SheetView::area) * square(time_step);
    const Vec3<Real> by_warp = scale * (stress.u + cross(now.f.v, lift) -
                                        moments * sheets.rest.load_vector(facets, SheetView::along_warp));
    const Vec3<Real> by_weft = scale * (stress.v + cross(lift, now.f.u) -
                                        moments * sheets.rest.load_vector(facets, SheetView::along_weft));
    const Vec3<Real> weights = scale * sheets.rest.load_vector(facets, SheetView::weights);
    const auto own = [&](int corner) PLIANT_LAMBDA {
      return sheets.gradient(facets, corner, 0) * by_warp + sheets.gradient(facets, corner, 1) * by_weft;
    };
    Vec3<Real> forces[6] = {
        Vec3<Real>::zero(),   own(1), own(2), weights.x * moments.x, weights.y * moments.y,
        weights.z * moments.z};
    forces[0] = -(forces[1] + forces[2] + forces[3] + forces[4] + forces[5]);
    sheets.add_to_corners(tile, facets, [&](int corner) PLIANT_LAMBDA {
      return Vec4<Real>{forces[corner], forces[corner].z};
    });
  }

  /// Along moves + α·direction. The peak is Membrane::violence.
  template <class Real>
  [[nodiscard]] PLIANT_FN Sums<Real, 3> growth(int tile, Items<Real> facets, Span<Float4> direction) const {
    const SheetTile& fabric = sheets.tiles[tile];
    sheets.prefetch(facets);
    const Mat32<Real> f = sheets.start_gradient(facets) + sheets.gradient_of(facets, moves);
    const FacetMotion<Real> change = sheets.motion_of(facets, direction);
    const Membrane<Real> membrane(fabric.weave, f);
    SlopeGrowth<Real> sum = membrane.growth(change.f);
    const Mat3<Real> bends =
        sheets.bends(facets, change.hinges, cross(change.f.u, f.v) + cross(f.u, change.f.v));
    const float rate = fabric.damping / time_step;
    sum.linear += dot(bends, bends * sheets.coupling(facets)) * (fabric.bend * (1 + rate));
    if (rate > 0) {
      const Sym2<Real> a = symmetric_product(f, change.f);
      const Sym2<Real> b = Real(0.5F) * symmetric_product(change.f, change.f);
      const Sym2<Real> tension = Real(rate) * viscous_tension(fabric.weave, a);
      sum.linear += dot(tension, a);
      sum.quadratic += dot(tension, b) * 3.0F;
      sum.cubic += dot(viscous_tension(fabric.weave, b), b) * (2 * rate);
    }
    const Real scale = sheets.rest.load(facets, SheetView::area) * square(time_step);
    return {{scale * sum.linear, scale * sum.quadratic, scale * sum.cubic}, membrane.violence(change.f)};
  }

 private:
  template <class Real>
  PLIANT_FN static Sym2<Real> viscous_tension(const Weave& weave, const Sym2<Real>& strain) {
    return {strain.uu * (weave.film + weave.warp), strain.vv * (weave.film + weave.weft),
            strain.uv * weave.film};
  }

  /// Of each hinge along the normal, since the start of the step.
  template <class Real>
  PLIANT_FN static Vec3<Real> bending_change(const FacetMotion<Real>& now, const FacetMotion<Real>& change) {
    const Mat32<Real> before = now.f - change.f;
    const Vec3<Real> turn = cross(change.f.u, now.f.v) + cross(before.u, change.f.v);
    return transpose(change.hinges) * cross(before.u, before.v) + transpose(now.hinges) * turn;
  }
};

/// Joules in each tile, at the start of the step.
struct SumClothEnergy {
  static constexpr int terms = 1;
  SheetView sheets;
  Span<float> energies;
  long first_tile;  ///< In `energies`.

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int tile, Items<Real> facets) const {
    const FacetMotion<Real> now = sheets.start_motion(facets);
    const Mat3<Real> bends = sheets.bends(facets, now.hinges, cross(now.f.u, now.f.v));
    const Real density = Membrane<Real>(sheets.tiles[tile].weave, now.f).energy() +
                         dot(bends, bends * sheets.coupling(facets)) * (sheets.tiles[tile].bend / 2);
    return {{sheets.rest.load(facets, SheetView::area) * density}, Real(0.0F)};
  }

  PLIANT_FN void finish(int tile, const Sums<float, terms>& total) const {
    energies[first_tile + tile] = total.sum[0];
  }
};

}  // namespace pliant
