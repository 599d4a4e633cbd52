#include "app/viewer/legend_scale.hpp"

#include <algorithm>
#include <cmath>

namespace pliant {
namespace {

constexpr int frames_before_falling = 90;
constexpr double calm_fraction = 0.5;  // Of the scale.

// Below these, a body at rest would show its rounding errors.
constexpr double least_strain = 1e-3;
constexpr double least_stress = 1;

}  // namespace

double round_up(double value) {
  const double power = std::pow(10, std::floor(std::log10(value)));
  for (const double digit : {1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0}) {
    if (digit * power >= value) return digit * power;
  }
  return 10 * power;
}

void LegendScale::follow(const Insight& insight, bool jump) {
  const double least = insight.paint == Paint::strain ? least_strain : least_stress;
  const double wanted =
      std::isfinite(insight.typical_high) ? std::max<double>(insight.typical_high, least) : least;
  if (insight.paint != paint_) by_hand.reset();
  if (jump || insight.paint != paint_ || wanted > automatic_) automatic_ = round_up(wanted);
  paint_ = insight.paint;

  calm_peak_ = std::max(calm_peak_, wanted);
  if (wanted < calm_fraction * automatic_) {
    if (++calm_frames_ < frames_before_falling) return;
    automatic_ = round_up(calm_peak_);
  }
  calm_frames_ = 0;
  calm_peak_ = 0;
}

}  // namespace pliant
