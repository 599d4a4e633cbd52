#pragma once

#include "engine/compute/vec3.hpp"
#include "engine/material/slope_growth.hpp"
#include "engine/material/weave.hpp"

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

/// The energy of a unit of area, with F = R·S and principal stretches σ:
/// ½·film·Σ (σ − 1)² + ½·warp·(|Fu| − 1)² + ½·weft·(|Fv| − 1)² + ½·limit·Σ max(σ − onset, 0)².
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

    const Real lean = (c.uu - c.vv) * inverse_trace_ * 0.5F;
    const Real skew = c.uv * inverse_trace_;
    const Real spread = sqrt(square(lean) + square(skew) + 1e-14F);
    const Real inverse_spread = one / spread;
    axes_ = inverse_spread * Sym2<Real>{lean, -lean, skew};
    major_ = trace * 0.5F - one + spread;
    minor_ = trace * 0.5F - one - spread;
    const Real mean = (tension(major_) + tension(minor_)) * 0.5F;
    const Real difference = tension(major_) - mean;
    tension_ = Sym2<Real>{mean, mean, Real(0.0F)} + difference * axes_;
    shear_stiffness_ = difference * inverse_spread;
    inverse_u_ = one / sqrt(c.uu + 1e-12F);
    inverse_v_ = one / sqrt(c.vv + 1e-12F);
    warp_strain_ = c.uu * inverse_u_ - one;
    weft_strain_ = c.vv * inverse_v_ - one;
  }

  [[nodiscard]] PLIANT_FN const Vec3<Real>& normal() const { return normal_; }

  [[nodiscard]] PLIANT_FN Real energy() const {
    return ((square(major_) + square(minor_)) * weave_.film + square(warp_strain_) * weave_.warp +
            square(weft_strain_) * weave_.weft +
            (square(excess(major_)) + square(excess(minor_))) * weave_.limit) *
           0.5F;
  }

  /// As R·(S − I), and not F − R, whose rounding would push out of the plane, where nothing is stiff.
  [[nodiscard]] PLIANT_FN Mat32<Real> stress() const { return r_ * tension_ + f_ * thread_tension(); }

  /// What resists a tilt, as on a drum: the energy of a normal motion with gradient w is about ½·wᵀ·this·w.
  [[nodiscard]] PLIANT_FN Sym2<Real> tautness() const {
    return (inverse_trace_ * 2.0F) * tension_ + thread_tension();
  }

  /// What the strain limit adds to the stiffness, N/m.
  [[nodiscard]] PLIANT_FN Real limit_stiffness() const { return limit_stiffness(major_); }

  /// Along F + α·df. Each strain goes as e + α·a + α²·b, so the energy is a quartic. A parabola would not do:
  /// motion out of the plane, which is most of cloth's, stretches only through b.
  [[nodiscard]] PLIANT_FN SlopeGrowth<Real> growth(const Mat32<Real>& df) const {
    const Sym2<Real> a = symmetric_product(r_, df);
    const Real spin = square((dot(r_.v, df.u) - dot(r_.u, df.v)) * 0.5F);
    const Real tilt_u = dot(normal_, df.u);
    const Real tilt_v = dot(normal_, df.v);
    const Sym2<Real> b =
        inverse_trace_ * Sym2<Real>{square(tilt_u) + spin, square(tilt_v) + spin, tilt_u * tilt_v};

    const Real major = limit_stiffness(major_) + weave_.film;
    const Real minor = limit_stiffness(minor_) + weave_.film;
    const Real shear = clamp(shear_stiffness_, minor, major);
    SlopeGrowth<Real> sum{shear * dot(a, a) + dot(tension_, b) * 2.0F, shear * dot(a, b) * 3.0F,
                          shear * dot(b, b) * 2.0F};
    const Real mean_a = (a.uu + a.vv) * 0.5F;
    const Real mean_b = (b.uu + b.vv) * 0.5F;
    const Real lean_a = dot(a, axes_) * 0.5F;
    const Real lean_b = dot(b, axes_) * 0.5F;
    add_spring(sum, major - shear, mean_a + lean_a, mean_b + lean_b);
    add_spring(sum, minor - shear, mean_a - lean_a, mean_b - lean_b);
    add_thread(sum, weave_.warp, warp_strain_, inverse_u_, f_.u, df.u);
    add_thread(sum, weave_.weft, weft_strain_, inverse_v_, f_.v, df.v);
    return sum;
  }

  /// One over the square of the α up to which growth() holds: the triangle turns by half a radian, or goes
  /// far into the strain limit.
  [[nodiscard]] PLIANT_FN Real violence(const Mat32<Real>& df) const {
    const Real turning = (norm2(df.u) + norm2(df.v)) * 4.0F;
    if (weave_.limit == 0) return turning;
    const Sym2<Real> a = symmetric_product(r_, df);
    return max(turning, dot(a, a) / square(abs(major_ - weave_.onset) + weave_.onset));
  }

 private:
  [[nodiscard]] PLIANT_FN Real excess(const Real& strain) const {
    return max(strain - weave_.onset, Real(0.0F));
  }
  [[nodiscard]] PLIANT_FN Real tension(const Real& strain) const {
    return strain * weave_.film + excess(strain) * weave_.limit;
  }
  [[nodiscard]] PLIANT_FN Sym2<Real> thread_tension() const {
    return {warp_strain_ * inverse_u_ * weave_.warp, weft_strain_ * inverse_v_ * weave_.weft, Real(0.0F)};
  }

  /// It counts a little early, so that steps see it coming.
  [[nodiscard]] PLIANT_FN Real limit_stiffness(const Real& strain) const {
    return where(strain > Real(weave_.onset * 0.9F), Real(weave_.limit));
  }

  PLIANT_FN static void add_spring(SlopeGrowth<Real>& sum, const Real& stiffness, const Real& a,
                                   const Real& b) {
    sum.linear += stiffness * square(a);
    sum.quadratic += stiffness * a * b * 3.0F;
    sum.cubic += stiffness * square(b) * 2.0F;
  }

  PLIANT_FN static void add_thread(SlopeGrowth<Real>& sum, float stiffness, const Real& strain,
                                   const Real& inverse_length, const Vec3<Real>& thread,
                                   const Vec3<Real>& change) {
    if (stiffness == 0) return;
    const Real a = dot(thread, change) * inverse_length;
    const Real b = (norm2(change) - square(a)) * inverse_length * 0.5F;
    add_spring(sum, Real(stiffness), a, b);
    sum.linear += strain * b * (2 * stiffness);
  }

  Weave weave_;
  Mat32<Real> f_, r_;
  Vec3<Real> normal_;
  Sym2<Real> axes_;     ///< +1 along the larger stretch, and −1 along the lesser.
  Sym2<Real> tension_;  ///< The derivative with respect to S, without the threads'.
  Real major_, minor_, warp_strain_, weft_strain_;  ///< Stretches less one.
  Real inverse_trace_, inverse_u_, inverse_v_, shear_stiffness_;
};

}  // namespace pliant
