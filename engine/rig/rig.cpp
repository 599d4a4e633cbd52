#include "engine/rig/rig.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "engine/error.hpp"

namespace pliant {
namespace {

glm::dvec3 between(const glm::dvec3& from, const glm::dvec3& to, double share) {
  return glm::mix(from, to, share);
}

glm::dquat between(const glm::dquat& from, const glm::dquat& to, double share) {
  return glm::slerp(glm::normalize(from), glm::normalize(to), share);
}

template <class Value>
Value value_at(const Curve<Value>& curve, double time) {
  const auto& [times, values] = curve;
  const auto next = std::ranges::upper_bound(times, time) - times.begin();
  if (next == 0) return values.front();
  if (next == std::ssize(times)) return values.back();
  return between(values[next - 1], values[next], (time - times[next - 1]) / (times[next] - times[next - 1]));
}

}  // namespace

glm::dmat4 JointPose::matrix() const {
  return glm::scale(glm::translate(glm::dmat4(1), move) * glm::mat4_cast(glm::normalize(turn)), scale);
}

Pose clip_pose(const Rig& rig, int clip, double seconds) {
  Pose pose;
  for (const auto& [move, turn, scale] : rig.clips.at(clip).joints)
    pose.push_back({value_at(move, seconds), value_at(turn, seconds), value_at(scale, seconds)});
  return pose;
}

int clip_called(const Rig& rig, const std::string& name) {
  if (rig.clips.empty()) throw InputError("its file has no clips; export it with its animations");
  std::vector<std::string> names;
  for (const Clip& clip : rig.clips) {
    if (name.empty() || clip.name == name) return static_cast<int>(names.size());
    names.push_back(clip.name);
  }
  throw InputError(
      fmt::format(R"(it has no clip "{}"; choose one of "{}")", name, fmt::join(names, "\", \"")));
}

Pose blend(const Pose& from, const Pose& to, double share) {
  Pose pose(from.size());
  std::ranges::transform(from, to, pose.begin(), [&](const JointPose& a, const JointPose& b) {
    return JointPose{between(a.move, b.move, share), between(a.turn, b.turn, share),
                     between(a.scale, b.scale, share)};
  });
  return pose;
}

std::vector<glm::dmat4> joint_frames(const Rig& rig, const Pose& pose) {
  std::vector<glm::dmat4> frames;
  for (const JointPose& joint : pose) {
    const int parent = rig.parents[frames.size()];
    frames.push_back(parent < 0 ? joint.matrix() : frames[parent] * joint.matrix());
  }
  return frames;
}

}  // namespace pliant
