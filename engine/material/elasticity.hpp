#pragma once

#include "engine/material/material_model.hpp"
#include "engine/material/polar.hpp"
#include "material_models.inc"

namespace pliant {

/// A model's energy density and its derivatives at one deformation gradient F, by the chain rule through the
/// invariants. No Hessian is formed, and the compiler drops whatever a kernel does not ask for.
template <class Model, class Real>
class Elasticity {
 public:
  using Mat = Mat3<Real>;
  using Vec = Vec3<Real>;

  PLIANT_FN Elasticity(Lame lame, const Mat& f) : f_(f), cofactor_(cofactor(f)) {
    Invariants<Real> invariants{Real(0.0F), norm2(f), dot(f.x, cofactor_.x)};
    if constexpr (Model::needs_rotation) {
      polar_ = Polar<Real>::of(f, cofactor_, invariants.size, invariants.volume);
      invariants.stretch = polar_.stretch;
    }
    slopes_ = Model::slopes(lame, invariants);
  }

  [[nodiscard]] PLIANT_FN Real energy() const { return slopes_.energy; }

  /// The first Piola-Kirchhoff stress, ∂Ψ/∂F.
  [[nodiscard]] PLIANT_FN Mat stress() const {
    Mat result = (slopes_.size * 2.0F) * f_ + slopes_.volume * cofactor_;
    if constexpr (Model::needs_rotation) result = result + slopes_.stretch * polar_.rotation;
    return result;
  }

  /// The second derivative along dF. That of det F is 2·F : cof(dF).
  [[nodiscard]] PLIANT_FN Real curvature(const Mat& df) const {
    Real result = (slopes_.size * norm2(df) + slopes_.volume * dot(f_, cofactor(df))) * 2.0F +
                  slopes_.size2 * square(dot(f_, df)) * 4.0F + slopes_.volume2 * square(dot(cofactor_, df));
    if constexpr (Model::needs_rotation) {
      const Mat& r = polar_.rotation;
      const Vec twist = cross(r.x, df.x) + cross(r.y, df.y) + cross(r.z, df.z);
      result += slopes_.stretch * dot(twist, polar_.twist_compliance(f_) * twist);
    }
    return result;
  }

  /// The curvatures along x·gᵀ, y·gᵀ and z·gᵀ: the diagonal of a vertex whose shape gradient is g.
  [[nodiscard]] PLIANT_FN Vec diagonal(const Vec& g) const {
    const Vec along = f_ * g;
    const Vec across = cofactor_ * g;
    Vec result = Vec::all(slopes_.size * norm2(g) * 2.0F) + (slopes_.size2 * 4.0F) * (along * along) +
                 slopes_.volume2 * (across * across);
    if constexpr (Model::needs_rotation) {
      const Vec r = polar_.rotation * g;
      const Mat k = polar_.twist_compliance(f_);
      const Vec twists = {k.y.y * r.z * r.z + k.z.z * r.y * r.y - k.y.z * r.y * r.z * 2.0F,
                          k.z.z * r.x * r.x + k.x.x * r.z * r.z - k.z.x * r.z * r.x * 2.0F,
                          k.x.x * r.y * r.y + k.y.y * r.x * r.x - k.x.y * r.x * r.y * 2.0F};
      result = result + slopes_.stretch * twists;
    }
    return result;
  }

  /// The Hessian without an SVD, 2μ·1 + k·cof F ⊗ cof F, has this k (Chen et al. 2024). It is the model's own
  /// second derivative in J: λ + μ for their Neo-Hookean, and growing as a logarithmic one is crushed.
  [[nodiscard]] PLIANT_FN Real volume_stiffness() const { return max(slopes_.volume2, Real(0.0F)); }

 private:
  Mat f_;
  Mat cofactor_;
  Polar<Real> polar_{};
  Slopes<Real> slopes_;
};

/// Returns use(an instance of this model's type).
template <class Use>
PLIANT_FN auto with_model(MaterialModel model, const Use& use) {
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in them.
#define PLIANT_CASE(enumerator, Type, name) \
  case MaterialModel::enumerator:           \
    return use(Type{});
  // NOLINTEND(bugprone-macro-parentheses)
  switch (model) { PLIANT_MATERIAL_MODELS(PLIANT_CASE) }
#undef PLIANT_CASE
  __builtin_unreachable();
}

/// Returns use(the Elasticity of this model at F).
template <class Real, class Use>
PLIANT_FN auto with_elasticity(MaterialModel model, Lame lame, const Mat3<Real>& f, const Use& use) {
  return with_model(model,
                    [&](auto type) PLIANT_LAMBDA { return use(Elasticity<decltype(type), Real>(lame, f)); });
}

}  // namespace pliant
