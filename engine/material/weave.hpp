#pragma once

namespace pliant {

/// Cloth's resistance to stretch, N/m.
struct Weave {
  float film;        ///< In every direction, and to shear.
  float warp, weft;  ///< What the threads add along themselves.
  float onset;       ///< The strain at which the limit starts to act.
  float limit;       ///< What it adds from there on.
};

}  // namespace pliant
