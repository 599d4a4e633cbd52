#pragma once

#include "engine/material/slope_growth.hpp"
#include "engine/scene/settings.hpp"

// The scalar decisions of an iteration: g is the gradient, z = Pg, p the last direction, y = g − g_before.
namespace pliant {

/// A tolerance of zero asks for the whole budget.
template <class Number>
PLIANT_FN bool is_accurate(float residual, Number tolerance) {
  return tolerance > 0 && residual <= static_cast<float>(tolerance);
}

struct Products {
  float gz;
  float gz_before;
  float cross;  ///< g_beforeᵀz
  float gp;
  float gp_before;  ///< Negative, unless there is no last direction.
};

/// The β of p ← −z + β·p. It is zero, a restart, wherever the formula fails or would not descend.
PLIANT_FN float choose_beta(BetaFormula formula, const Products& of) {
  const float yz = of.gz - of.cross;
  const float ypy = max(yz - of.cross + of.gz_before, 0.0F);
  const float yp = of.gp - of.gp_before;
  if (!(of.gp_before < 0 && of.gz_before > 0 && yp > 0)) return 0;
  float beta = 0;
  switch (formula) {
    case BetaFormula::dai_kou:
      beta = (yz - ypy * (of.gp / yp)) / yp;
      break;
    case BetaFormula::hager_zhang:
      beta = (yz - 2 * ypy * (of.gp / yp)) / yp;
      break;
    case BetaFormula::fletcher_reeves:
      beta = of.gz / of.gz_before;
      break;
    case BetaFormula::polak_ribiere:
      beta = yz / of.gz_before;
      break;
    case BetaFormula::none:
      break;
    case BetaFormula::conjugate_descent:
      beta = -of.gz / of.gp_before;
      break;
  }
  return beta > 0 && beta < 1e6F && beta * of.gp < 0.9F * of.gz ? beta : 0;
}

/// The step, up to `longest`, at which a negative slope has grown to zero.
PLIANT_FN float level_step(float slope, const SlopeGrowth<float>& growth, float longest) {
  if (growth.cubic == 0 && growth.linear > 0) return min(-slope / growth.linear, longest);
  if (!(slope < 0)) return 0;
  float low = 0;
  float high = growth.linear > 0 ? min(-4 * slope / growth.linear, longest) : longest;
  for (int halving = 0; halving < 64 && high - low > high / 1024; ++halving) {
    const float middle = (low + high) / 2;
    const bool falling = slope + growth.at(middle) < 0;
    low = falling ? middle : low;
    high = falling ? high : middle;
  }
  return low;
}

/// Contacts are sampled at these fractions of the step that the rest of the objective would take.
inline constexpr int samples = 4;
PLIANT_FN float sample_fraction(int sample) {
  return sample == 0 ? 0.0625F : 0.125F * static_cast<float>(1 << sample);
}

/// The step at which the objective stops falling, up to `trial`. Its slope starts at `slope`, and grows by
/// `growth` and by what contacts have added at each sample. Unlike their curvature at zero, that sees the
/// contacts that open or close on the way.
PLIANT_FN float choose_step(float slope, const SlopeGrowth<float>& growth, float trial,
                            const float* contact_rises) {
  float step_before = 0;
  float slope_before = slope;
  PLIANT_UNROLL
  for (int sample = 0; sample < samples; ++sample) {
    const float step = sample_fraction(sample) * trial;
    const float slope_here = slope + growth.at(step) + contact_rises[sample];
    if (!(slope_here < 0))
      return step_before + (step - step_before) * (slope_before / (slope_before - slope_here));
    step_before = step;
    slope_before = slope_here;
  }
  return trial;
}

}  // namespace pliant
