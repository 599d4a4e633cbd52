#pragma once

#include "engine/material/models/arap.hpp"

namespace pliant {

/// μ‖F − R‖² + λ/2·(J − 1)²
struct Corotated {
  static constexpr bool needs_rotation = true;

  template <class Real>
  PLIANT_FN static Slopes<Real> slopes(Lame lame, const Invariants<Real>& of) {
    Slopes<Real> result = Arap::slopes(lame, of);
    result.energy += square(of.volume - 1.0F) * (lame.lambda / 2);
    result.volume = (of.volume - 1.0F) * lame.lambda;
    result.volume2 = Real(lame.lambda);
    return result;
  }
};

}  // namespace pliant
