#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <string>
#include <vector>

namespace pliant {

struct Body;

/// Relative to the joint's parent, in the units of its file. Applied in this order: scale, turn, move.
struct JointPose {
  glm::dvec3 move{0};
  glm::dquat turn{1, 0, 0, 0};
  glm::dvec3 scale{1};

  [[nodiscard]] glm::dmat4 matrix() const;
};

/// By joint.
using Pose = std::vector<JointPose>;

/// Linear between keys, and constant before the first and after the last. There is at least one.
template <class Value>
struct Curve {
  std::vector<double> times;  ///< s, in order.
  std::vector<Value> values;
};

struct JointCurves {
  Curve<glm::dvec3> move;
  Curve<glm::dquat> turn;
  Curve<glm::dvec3> scale;
};

struct Clip {
  std::string name;
  double duration = 0;  ///< s
  std::vector<JointCurves> joints;
};

/// A skeleton and its animations.
struct Rig {
  std::vector<std::string> joint_names;
  std::vector<int> parents;  ///< Each comes before its children. -1 for the root.
  Pose bind_pose;            ///< In which the body is at rest.
  std::vector<Clip> clips;
};

/// Times before 0 or after the clip's duration give its first or last pose.
Pose clip_pose(const Rig& rig, int clip, double seconds);

/// The first clip if `name` is empty. Throws InputError, which lists the clips, if there is no such.
int clip_called(const Rig& rig, const std::string& name);

/// Turns by the shorter way.
Pose blend(const Pose& from, const Pose& to, double share);

/// By joint: from its own frame to the file's.
std::vector<glm::dmat4> joint_frames(const Rig& rig, const Pose& pose);

/// Where linear blend skinning puts the body's simulated vertices, in world space. Throws InputError unless
/// the body has a rig, and the pose has finite numbers for each joint. Its turns need not be normalised.
std::vector<glm::dvec3> skinned_positions(const Body& body, const Pose& pose);

}  // namespace pliant
