#pragma once

#include "engine/material/slopes.hpp"

namespace pliant {

/// μ′/2·(I − 3) + λ′/2·(J − 1 − 3μ′/(4λ′))² − μ′/2·ln(1 + I), with μ′ = 4μ/3 and λ′ = λ + 5μ/6, less its
/// value at rest (Smith, de Goes and Kim 2018).
struct SmithNeoHookean {
  static constexpr bool needs_rotation = false;

  template <class Real>
  PLIANT_FN static Slopes<Real> slopes(Lame lame, const Invariants<Real>& of) {
    const float half_shear = lame.mu * 2 / 3;
    const float bulk = lame.lambda + lame.mu * 5 / 6;
    const Real growth = of.volume - 1.0F;
    const Real inverse = Real(1.0F) / (of.size + 1.0F);
    return {.energy = (of.size - 3.0F - log((of.size + 1.0F) * 0.25F)) * half_shear +
                      (growth * (bulk / 2) - lame.mu) * growth,
            .size = of.size * inverse * half_shear,
            .size2 = square(inverse) * half_shear,
            .volume = growth * bulk - lame.mu,
            .volume2 = Real(bulk)};
  }
};

}  // namespace pliant
