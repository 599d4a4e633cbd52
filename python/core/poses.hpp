#pragma once

#include "engine/rig/rig.hpp"
#include "python/core/bindings.hpp"

namespace pliant::python {

/// A joint's row in an array: move, turn as a quaternion in the order x, y, z, w, and scale.
struct JointRow {
  glm::dvec3 move;
  glm::dvec4 turn;
  glm::dvec3 scale;
};

inline Pose pose_from(std::string_view bytes) {
  Pose pose;
  for (const auto& [move, turn, scale] : from_bytes<JointRow>(bytes))
    pose.push_back({move, glm::dquat(turn.w, glm::dvec3(turn)), scale});
  return pose;
}

inline py::bytearray pose_bytes(const Pose& pose) {
  std::vector<JointRow> rows;
  for (const auto& [move, turn, scale] : pose)
    rows.push_back({move, {turn.x, turn.y, turn.z, turn.w}, scale});
  return to_bytes(rows);
}

}  // namespace pliant::python
