#pragma once

#include "engine/compute/real.hpp"

namespace pliant {

/// How an energy's slope grows along a line: by α·(linear + α·(quadratic + α·cubic)).
template <class Real>
struct SlopeGrowth {
  Real linear, quadratic, cubic;

  [[nodiscard]] PLIANT_FN Real at(const Real& alpha) const {
    return alpha * (linear + alpha * (quadratic + alpha * cubic));
  }
};

}  // namespace pliant
