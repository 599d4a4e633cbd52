#pragma once

#include <fmt/core.h>

#include <glm/vec3.hpp>
#include <string>

#include "engine/error.hpp"

namespace pliant {

/// Refuses surfaces that cross, or lie in each other or the ground.
class OverlapError : public InputError {
 public:
  OverlapError(const glm::dvec3& where, const std::string& message) : InputError(message), place(where) {}

  glm::dvec3 place;
};

inline std::string place_text(const glm::dvec3& point) {
  return fmt::format("[{:g}, {:g}, {:g}]", point.x, point.y, point.z);
}

}  // namespace pliant
