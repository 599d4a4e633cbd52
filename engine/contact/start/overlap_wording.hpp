#pragma once

#include <fmt/core.h>

#include <glm/vec3.hpp>
#include <string>

// What the messages that refuse an overlap share.
namespace pliant {

inline std::string place_text(const glm::dvec3& point) {
  return fmt::format("[{:g}, {:g}, {:g}]", point.x, point.y, point.z);
}

}  // namespace pliant
