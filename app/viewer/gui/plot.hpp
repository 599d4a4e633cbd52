#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/viewer/gui/style.hpp"

namespace pliant {

struct Series {
  std::string name;
  std::vector<double> values;  ///< One for each time. NaN leaves a gap.
};

struct Plot {
  enum class Kind { lines, stacked, logarithmic };

  std::string title;
  std::string unit;
  Kind kind = Kind::lines;
  std::vector<Series> series{};
  std::optional<Series> limit{};  ///< With one value, drawn as a dashed line.
};

/// As wide as the panel. It shows the latest values or, under the cursor, those of that time.
void draw_plot(const Plot& plot, const std::vector<double>& times, float height);

}  // namespace pliant
