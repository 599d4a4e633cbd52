#pragma once

#include "engine/material/slopes.hpp"

namespace pliant {

/// μ‖F − R‖²
struct Arap {
  static constexpr bool needs_rotation = true;

  template <class Real>
  PLIANT_FN static Slopes<Real> slopes(Lame lame, const Invariants<Real>& of) {
    return {.energy = (of.size - of.stretch * 2.0F + 3.0F) * lame.mu,
            .stretch = Real(-2 * lame.mu),
            .size = Real(lame.mu)};
  }
};

}  // namespace pliant
