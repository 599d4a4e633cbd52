#pragma once

#include <optional>

#include "app/render/insight.hpp"

namespace pliant {

/// The least round number, such as 150 or 0.04, that is no less than a positive `value`.
double round_up(double value);

/// The top of the colour scale. It rises at once and falls only after a calm, so that colours do not flicker.
class LegendScale {
 public:
  /// Call it with each new frame. After a `jump`, such as a seek, what came before does not count.
  void follow(const Insight& insight, bool jump);

  [[nodiscard]] double high() const { return by_hand.value_or(automatic_); }

  std::optional<double> by_hand;  ///< Forgotten when the paint changes.

 private:
  Paint paint_ = Paint::body;
  double automatic_ = 1;
  int calm_frames_ = 0;
  double calm_peak_ = 0;
};

}  // namespace pliant
