#pragma once

#include "engine/solver/descent/view.hpp"

// What PD cloth adds to the start of a step: air, pressure, seams, and the last step's residual.
namespace pliant {

/// Over each body's facets: its pressure, which falls as the cloth stretches, so that a balloon cannot burst.
struct FindPressures {
  static constexpr bool long_ranges = true;
  static constexpr int terms = 2;
  SheetView sheets;
  Span<float> at_rest, pressures;

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int /*body*/, Items<Real> facets) const {
    const Mat32<Real> f = sheets.start_gradient(facets);
    const Real area = sheets.rest.load(facets, SheetView::area);
    return {{area, area * norm(cross(f.u, f.v))}, Real(0.0F)};
  }

  PLIANT_FN void finish(int body, const Sums<float, terms>& total) const {
    pressures[body] = at_rest[body] * min(total.sum[0] / (total.sum[1] + tiny), 1.0F);
  }
};

/// The air's velocity: the wind, plus waves that it carries along.
struct Wind {
  static constexpr int waves = 3;
  float density;
  Float4 mean;
  Float4 wave_numbers[waves];  ///< Turns a metre. w: the phase at the Layout's origin, in turns.
  Float4 amplitudes[waves];

  template <class Real>
  [[nodiscard]] PLIANT_FN Vec3<Real> at(const Vec3<Real>& position) const {
    using std::floor;
    Vec3<Real> velocity = broadcast<Real>(mean);
    PLIANT_UNROLL
    for (int wave = 0; wave < waves; ++wave) {
      const Real turns = dot(broadcast<Real>(wave_numbers[wave]), position) + wave_numbers[wave].w;
      const Real phase = (turns - floor(turns)) * 2.0F - 1.0F;
      // Two parabolas stand in for a sine, which on a GPU needs double precision.
      velocity = velocity + (phase * (Real(1.0F) - abs(phase)) * 4.0F) * broadcast<Real>(amplitudes[wave]);
    }
    return velocity;
  }
};

/// Into the slots: the force of the air and of pressure, N.
struct AddSurfaceForces {
  SheetView sheets;
  VertexView vertices;
  Wind wind;
  Span<float> pressures;
  float time_step;

  template <class Real>
  PLIANT_FN void operator()(int tile, Items<Real> facets) const {
    constexpr float plate_drag = 1.2F;  // Coefficients across the cloth, and along it.
    constexpr float skin_drag = 0.02F;
    const auto mean = [&](Span<Float4> values) PLIANT_LAMBDA {
      return Real(1.0F / 3) *
             (sheets.at(facets, values, 0) + sheets.at(facets, values, 1) + sheets.at(facets, values, 2));
    };
    const Mat32<Real> f = sheets.start_gradient(facets);
    const Vec3<Real> area = cross(f.u, f.v);
    const Vec3<Real> normal = unit(area);
    const Vec3<Real> flow = wind.at(mean(vertices.high)) - mean(vertices.velocity);
    const Vec3<Real> across = dot(flow, normal) * normal;
    // Implicit in the facet's own speed, so that however light it is, it never overtakes the air.
    const auto drag = [&](float coefficient) PLIANT_LAMBDA {
      const Real rate = norm(flow) * norm(area) * (coefficient * wind.density / 2);
      return rate / (rate * (time_step / sheets.tiles[tile].density) + 1.0F);
    };
    const Vec3<Real> force = (sheets.rest.load(facets, SheetView::area) * (1.0F / 3)) *
                             (drag(plate_drag) * across + drag(skin_drag) * (flow - across) +
                              Real(pressures[sheets.tiles[tile].body]) * area);
    sheets.add_to_corners(tile, facets, [&](int corner) PLIANT_LAMBDA {
      return Vec4<Real>{corner < 3 ? force : Vec3<Real>::zero(), Real(0.0F)};
    });
  }
};

/// Adds those forces, if `slots` has any, and the forwarded residual to the goals.
struct ShiftGoals {
  VertexView vertices;
  SlotView slots;
  Span<Float4> goals, forwarded;
  float time_step, gain;

  PLIANT_FN void operator()(int vertex) const {
    const Float4 freedom = vertices.freedom[vertex];
    const Vec3<float> push = gain * xyz(forwarded[vertex]);
    const Vec3<float> impulse = square(time_step) * xyz(slots.total_at(vertex)) + freedom.w * push;
    goals[vertex] = goals[vertex] + with_w((1 / goals[vertex].w) * impulse, 0);
    vertices.move[vertex] = vertices.move[vertex] + with_w(xyz(freedom) * push, 0);
  }
};

/// At the end of a step: the preconditioner's guess at the way still to go, less what points into a contact.
/// It is never longer than the step's own move, so that forwarding cannot stir up what has come to rest.
struct KeepResidual {
  DescentView v;
  Span<Float4> forwarded;

  PLIANT_FN void operator()(int cluster, int vertex) const {
    Vec3<float> way = xyz(v.island(cluster).common - v.preconditioned[vertex]);
    v.contacts.visit_at(vertex, [&](Incidence i) PLIANT_LAMBDA {
      const Vec3<float> normal = xyz(v.contacts.contacts[i.contact].plane);
      if (v.contacts.responses[i.contact].gradient.w > 0 && i.weight * dot(way, normal) < 0)
        way = way - dot(way, normal) * normal;
    });
    const float share = norm(xyz(v.vertices.safe[vertex])) / (norm(way) + tiny);
    forwarded[vertex] = share > 0 ? with_w(min(share, 1.0F) * way, 0) : Float4{0, 0, 0, 0};
  }
};

/// A seam is a thread that shortens evenly to the barrier's reach.
struct DrawSeams {
  Span<Spring> springs;
  VertexView vertices;
  Span<float> reaches;
  float time;

  PLIANT_FN void operator()(int item) const {
    Spring& spring = springs[item];
    if (spring.closing_time < 0) return;
    const Vec3<float> span = xyz(spring.relative(vertices.high) + spring.relative(vertices.low));
    const float open = time < spring.closing_time ? 1 - time / spring.closing_time : 0;
    const float length = max(open * norm(xyz(spring.relative(vertices.rest_high))),
                             reaches[vertices.holders[spring.vertex][3]]);
    spring.start = with_w(max(1 - length / (norm(span) + tiny), 0.0F) * span, spring.start.w);
  }
};

}  // namespace pliant
