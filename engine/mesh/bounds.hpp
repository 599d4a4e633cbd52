#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <span>

namespace pliant {

/// An axis-aligned box, empty at first.
struct Bounds {
  glm::dvec3 min{std::numeric_limits<double>::infinity()};
  glm::dvec3 max{-std::numeric_limits<double>::infinity()};

  void include(const glm::dvec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  [[nodiscard]] glm::dvec3 centre() const { return (min + max) / 2.0; }
  [[nodiscard]] double diagonal() const { return glm::distance(min, max); }
  [[nodiscard]] double longest_side() const { return (max - min)[longest_axis()]; }
  [[nodiscard]] int longest_axis() const {
    const glm::dvec3 size = max - min;
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  }
};

inline Bounds bounds_of(std::span<const glm::dvec3> points) {
  Bounds bounds;
  for (const glm::dvec3& point : points) bounds.include(point);
  return bounds;
}

}  // namespace pliant
