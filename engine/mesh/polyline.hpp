#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <utility>
#include <vector>

namespace pliant {

/// A path through two or more points, measured in fractions of its length. No two in a row may coincide.
class Polyline {
 public:
  struct Place {
    int segment = 0;  ///< It runs from the point of this number to the next.
    double along = 0;
  };

  explicit Polyline(std::vector<glm::dvec3> points) : points_(std::move(points)), fractions_{0} {
    for (std::size_t i = 1; i < points_.size(); ++i)
      fractions_.push_back(fractions_.back() + glm::distance(points_[i - 1], points_[i]));
    const double length = fractions_.back();
    for (double& fraction : fractions_) fraction /= length;
  }

  [[nodiscard]] const std::vector<glm::dvec3>& points() const { return points_; }
  /// Of each point, from 0 to 1.
  [[nodiscard]] const std::vector<double>& fractions() const { return fractions_; }

  /// Beyond its ends, the path goes straight on.
  [[nodiscard]] Place place_at(double fraction) const {
    const auto end = std::upper_bound(fractions_.begin() + 1, fractions_.end() - 1, fraction);
    return {static_cast<int>(end - fractions_.begin()) - 1, (fraction - end[-1]) / (end[0] - end[-1])};
  }

  [[nodiscard]] glm::dvec3 point_at(double fraction) const {
    const auto [segment, along] = place_at(fraction);
    return glm::mix(points_[segment], points_[segment + 1], along);
  }

 private:
  std::vector<glm::dvec3> points_;
  std::vector<double> fractions_;
};

}  // namespace pliant
