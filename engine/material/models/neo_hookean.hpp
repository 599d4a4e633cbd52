#pragma once

#include "engine/material/slopes.hpp"

namespace pliant {

/// μ/2·(I − 3) − μ ln J + λ/2·ln²J. Below a twentieth of the rest volume it goes on as a parabola in J, so
/// that flat and inverted tets have a finite energy and recover.
struct NeoHookean {
  static constexpr bool needs_rotation = false;

  template <class Real>
  PLIANT_FN static Slopes<Real> slopes(Lame lame, const Invariants<Real>& of) {
    const Real volume = max(of.volume, Real(0.05F));
    const Real beyond = of.volume - volume;
    const Real inverse = Real(1.0F) / volume;
    const Real log_volume = log(volume);
    const Real slope = (log_volume * lame.lambda - lame.mu) * inverse;
    const Real curvature = (inverse * lame.lambda - slope) * inverse;
    return {.energy = (of.size - 3.0F) * (lame.mu / 2) +
                      (log_volume * (lame.lambda / 2) - lame.mu) * log_volume +
                      (slope + curvature * beyond * 0.5F) * beyond,
            .size = Real(lame.mu / 2),
            .volume = slope + curvature * beyond,
            .volume2 = curvature};
  }
};

}  // namespace pliant
