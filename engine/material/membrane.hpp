#pragma once

#include "engine/compute/vec3.hpp"

namespace pliant {

/// A 3×2 matrix by its columns, along the warp and the weft: a triangle's deformation gradient, or a stress.
template <class Real>
struct Mat32 {
  Vec3<Real> u, v;

  PLIANT_FN friend Mat32 operator+(const Mat32& a, const Mat32& b) { return {a.u + b.u, a.v + b.v}; }
  PLIANT_FN friend Mat32 operator-(const Mat32& a, const Mat32& b) { return {a.u - b.u, a.v - b.v}; }
  PLIANT_FN friend Mat32 operator*(const Real& s, const Mat32& a) { return {s * a.u, s * a.v}; }
};

/// A symmetric 2×2 matrix.
template <class Real>
struct Sym2 {
  Real uu, vv, uv;

  PLIANT_FN friend Sym2 operator+(const Sym2& a, const Sym2& b) {
    return {a.uu + b.uu, a.vv + b.vv, a.uv + b.uv};
  }
  PLIANT_FN friend Sym2 operator*(const Real& s, const Sym2& a) { return {s * a.uu, s * a.vv, s * a.uv}; }
  PLIANT_FN friend Mat32<Real> operator*(const Mat32<Real>& a, const Sym2& b) {
    return {b.uu * a.u + b.uv * a.v, b.uv * a.u + b.vv * a.v};
  }
  PLIANT_FN friend Real dot(const Sym2& a, const Sym2& b) {
    return a.uu * b.uu + a.vv * b.vv + a.uv * b.uv * 2.0F;
  }
};

/// The symmetric part of aᵀb.
template <class Real>
PLIANT_FN Sym2<Real> symmetric_product(const Mat32<Real>& a, const Mat32<Real>& b) {
  return {dot(a.u, b.u), dot(a.v, b.v), (dot(a.u, b.v) + dot(a.v, b.u)) * 0.5F};
}

/// How an energy's slope grows along a line: by α·(linear + α·(quadratic + α·cubic)).
template <class Real>
struct SlopeGrowth {
  Real linear, quadratic, cubic;

  [[nodiscard]] PLIANT_FN Real at(const Real& alpha) const {
    return alpha * (linear + alpha * (quadratic + alpha * cubic));
  }
};

/// Cloth's resistance to stretch, N/m.
struct Weave {
  float film;        ///< In every direction, and to shear.
  float warp, weft;  ///< What the threads add along themselves.
  float onset;       ///< The stretch at which the strain limit starts to act, or `huge`.
  float limit;       ///< What it adds from there on.
};

/// The energy of a unit of area, with F = R·S and principal stretches σ:
/// ½·film·‖F − R‖² + ½·warp·(|Fu| − 1)² + ½·weft·(|Fv| − 1)² + ½·limit·Σ max(σ − onset, 0)².
/// Each term is a distance to a projection, as projective dynamics needs.
template <class Real>
class Membrane {
 public:
  PLIANT_FN Membrane(const Weave& weave, const Mat32<Real>& f) : weave_(weave), f_(f) {
    const Real one(1.0F);
    const Vec3<Real> area_vector = cross(f.u, f.v);
    const Real area = sqrt(norm2(area_vector) + 1e-20F);
    const Sym2<Real> c = symmetric_product(f, f);
    const Real trace = sqrt(c.uu + c.vv + area * 2.0F);
    inverse_trace_ = one / trace;
    normal_ = (one / area) * area_vector;
    r_ = inverse_trace_ * Mat32<Real>{f.u + cross(f.v, normal_), f.v + cross(normal_, f.u)};
    strain_ = {(c.uu + area) * inverse_trace_ - one, (c.vv + area) * inverse_trace_ - one,
               c.uv * inverse_trace_};
    inverse_u_ = one / sqrt(c.uu + 1e-12F);
    inverse_v_ = one / sqrt(c.vv + 1e-12F);
    warp_strain_ = c.uu * inverse_u_ - one;
    weft_strain_ = c.vv * inverse_v_ - one;
    tension_ = Real(weave.film) * strain_;
    largest_ = excess_ = lesser_excess_ = Real(0.0F);
    if (weave.onset < huge) add_limit(trace * 0.5F);
  }

  [[nodiscard]] PLIANT_FN const Vec3<Real>& normal() const { return normal_; }

  [[nodiscard]] PLIANT_FN Real energy() const {
    return (dot(strain_, strain_) * weave_.film + square(warp_strain_) * weave_.warp +
            square(weft_strain_) * weave_.weft) *
               0.5F +
           (square(excess_) + square(lesser_excess_)) * (weave_.limit / 2);
  }

  /// As R·(S − I), and not F − R, whose rounding would push out of the plane, where nothing is stiff.
  [[nodiscard]] PLIANT_FN Mat32<Real> stress() const {
    return r_ * tension_ + Mat32<Real>{(warp_strain_ * inverse_u_ * weave_.warp) * f_.u,
                                       (weft_strain_ * inverse_v_ * weave_.weft) * f_.v};
  }

  /// What resists a tilt, as on a drum: the energy of a normal motion with gradient w is about ½·wᵀ·this·w.
  [[nodiscard]] PLIANT_FN Sym2<Real> tautness() const {
    return (inverse_trace_ * 2.0F) * tension_ + Sym2<Real>{warp_strain_ * inverse_u_ * weave_.warp,
                                                           weft_strain_ * inverse_v_ * weave_.weft,
                                                           Real(0.0F)};
  }

  /// What the strain limit adds to the stiffness, N/m. It counts a little early, so that steps see it coming.
  [[nodiscard]] PLIANT_FN Real limit_stiffness() const {
    return where(largest_ > Real(1 + (weave_.onset - 1) * 0.9F), Real(weave_.limit));
  }

  /// Along F + α·df. Each strain goes as e + α·a + α²·b, so the energy is a quartic. A parabola would not do:
  /// motion out of the plane, which is most of cloth's, stretches only through b.
  [[nodiscard]] PLIANT_FN SlopeGrowth<Real> growth(const Mat32<Real>& df) const {
    const Sym2<Real> a = symmetric_product(r_, df);
    const Real spin = square((dot(r_.v, df.u) - dot(r_.u, df.v)) * 0.5F);
    const Real tilt_u = dot(normal_, df.u);
    const Real tilt_v = dot(normal_, df.v);
    const Sym2<Real> b =
        inverse_trace_ * Sym2<Real>{square(tilt_u) + spin, square(tilt_v) + spin, tilt_u * tilt_v};
    const Real film = limit_stiffness() + weave_.film;
    SlopeGrowth<Real> sum{film * dot(a, a) + dot(tension_, b) * 2.0F, film * dot(a, b) * 3.0F,
                          film * dot(b, b) * 2.0F};
    add_thread(sum, weave_.warp, warp_strain_, inverse_u_, f_.u, df.u);
    add_thread(sum, weave_.weft, weft_strain_, inverse_v_, f_.v, df.v);
    return sum;
  }

  /// One over the square of the α up to which growth() holds: the triangle turns by half a radian, or goes
  /// well into the strain limit.
  [[nodiscard]] PLIANT_FN Real violence(const Mat32<Real>& df) const {
    const Real change = norm2(df.u) + norm2(df.v);
    if (weave_.onset >= huge) return change * 4.0F;
    const Sym2<Real> a = symmetric_product(r_, df);
    const Real room = abs(largest_ - weave_.onset) + (weave_.onset - 1);
    return max(change * 4.0F, dot(a, a) / square(room));
  }

 private:
  PLIANT_FN void add_limit(const Real& mean) {
    const Real lean = (strain_.uu - strain_.vv) * 0.5F;
    const Real spread = sqrt(square(lean) + square(strain_.uv) + 1e-12F);
    largest_ = mean + spread;
    excess_ = max(largest_ - weave_.onset, Real(0.0F));
    lesser_excess_ = max(mean - spread - weave_.onset, Real(0.0F));
    const Real even = (excess_ + lesser_excess_) * (weave_.limit / 2);
    const Real uneven = (excess_ - lesser_excess_) * (weave_.limit / 2) / spread;
    tension_ = tension_ + Sym2<Real>{even + uneven * lean, even - uneven * lean, uneven * strain_.uv};
  }

  PLIANT_FN static void add_thread(SlopeGrowth<Real>& sum, float stiffness, const Real& strain,
                                   const Real& inverse_length, const Vec3<Real>& thread,
                                   const Vec3<Real>& change) {
    if (stiffness == 0) return;
    const Real a = dot(thread, change) * inverse_length;
    const Real b = (norm2(change) - square(a)) * inverse_length * 0.5F;
    sum.linear += (square(a) + strain * b * 2.0F) * stiffness;
    sum.quadratic += a * b * (3 * stiffness);
    sum.cubic += square(b) * (2 * stiffness);
  }

  Weave weave_;
  Mat32<Real> f_, r_;
  Vec3<Real> normal_;
  Sym2<Real> strain_;   ///< S − I
  Sym2<Real> tension_;  ///< The derivative with respect to that, without the threads'.
  Real inverse_trace_, inverse_u_, inverse_v_, warp_strain_, weft_strain_;
  Real largest_, excess_, lesser_excess_;  ///< The larger σ, and how far each is past the onset.
};

}  // namespace pliant
