#include "engine/geometry/inward_offset.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <glm/geometric.hpp>
#include <numeric>

namespace pliant {
namespace {

/// Keeps the normals of one flat face, which differ by rounding, from counting as different planes.
constexpr double depth_slack = 1e-6;

bool is_behind(const glm::dvec3& offset, const glm::dvec3& normal) {
  return glm::dot(offset, normal) >= 1 - depth_slack;
}

glm::dvec3 one_unit_behind(const glm::dvec3& a, const glm::dvec3& b) {
  return (a + b) / (1 + glm::dot(a, b));
}

glm::dvec3 one_unit_behind(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
  const glm::dvec3 axis = glm::cross(b - a, c - a);
  return axis / glm::dot(axis, a);
}

}  // namespace

// The incremental construction of a smallest enclosing circle, on the sphere of normals: a face that the
// best offset so far does not satisfy is satisfied exactly by the next best.
glm::dvec3 inward_offset(std::span<const glm::dvec3> normals) {
  glm::dvec3 offset(0);
  for (std::size_t i = 0; i < normals.size(); ++i) {
    if (is_behind(offset, normals[i])) continue;
    offset = normals[i];
    for (std::size_t j = 0; j < i; ++j) {
      if (is_behind(offset, normals[j])) continue;
      offset = one_unit_behind(normals[i], normals[j]);
      for (std::size_t k = 0; k < j; ++k) {
        if (!is_behind(offset, normals[k])) offset = one_unit_behind(normals[i], normals[j], normals[k]);
      }
    }
  }
  const bool found =
      std::isfinite(glm::length(offset)) &&
      std::ranges::all_of(normals, [&](const glm::dvec3& n) { return glm::dot(offset, n) > 0; });
  if (found) return offset;
  return std::accumulate(normals.begin(), normals.end(), glm::dvec3(0)) / static_cast<double>(normals.size());
}

}  // namespace pliant
