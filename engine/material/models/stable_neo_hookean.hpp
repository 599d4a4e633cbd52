#pragma once

#include "engine/material/slopes.hpp"

namespace pliant {

/// μ/2·(I − 3) − μ(J − 1) + (λ + μ)/2·(J − 1)²
struct StableNeoHookean {
  static constexpr bool needs_rotation = false;

  template <class Real>
  PLIANT_FN static Slopes<Real> slopes(Lame lame, const Invariants<Real>& of) {
    const Real growth = of.volume - 1.0F;
    const float bulk = lame.lambda + lame.mu;
    return {.energy = (of.size - 3.0F) * (lame.mu / 2) + (growth * (bulk / 2) - lame.mu) * growth,
            .size = Real(lame.mu / 2),
            .volume = growth * bulk - lame.mu,
            .volume2 = Real(bulk)};
  }
};

}  // namespace pliant
