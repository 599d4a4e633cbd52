#include "engine/drive/puppeteer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/mesh/bounds.hpp"
#include "engine/scene/skinning.hpp"
#include "engine/solver/handles.hpp"

namespace pliant {
namespace {

/// A tie is as stiff as the cube of flesh that it stands for, and enough more for that to ring at this rate,
/// rad/s.
constexpr double ringing = 80;
/// It pulls no harder beyond this strain in the cube, so that limbs which a clip crosses cannot crush each
/// other.
constexpr double most_strain = 0.5;
/// A Pull's stretch counts from where the vertex would coast to. So a tie also reaches as far as the bones
/// may swerve in a step, if they can swing by the body's size in this time, s.
constexpr double quickest_bone_swing = 0.1;

Pose played_pose(const Rig& rig, const ClipDescription& playing, double seconds) {
  const int clip = clip_called(rig, playing.name);
  const double duration = rig.clips[clip].duration;
  const double time = playing.speed * seconds;
  return clip_pose(rig, clip, playing.loop && duration > 0 ? std::fmod(time, duration) : time);
}

}  // namespace

Puppeteer::Puppeteer(const Model& model) : parts_(model.bodies.size()) {}

Pose Puppeteer::pose_at(const Model& model, int body, double time) const {
  const Part& part = parts_[body];
  const std::optional<ClipDescription>& playing = model.description.bodies[body].clip;
  if (!part.held.empty() || !playing) return part.held;
  const Rig& rig = *model.bodies[body].rig;
  const double seconds = time - part.since;
  Pose pose = played_pose(rig, *playing, seconds);
  if (seconds >= playing->ease) return pose;
  return blend(part.from.empty() ? rig.bind_pose : part.from, pose,
               glm::smoothstep(0.0, playing->ease, seconds));
}

void Puppeteer::bend_colliders(const Model& model, double time, Handles& handles) const {
  for (int index = 0; index < std::ssize(parts_); ++index) {
    const Body& body = model.bodies[index];
    const Pose pose = body.is_soft() ? Pose{} : pose_at(model, index, time);
    if (pose.empty()) continue;
    std::vector<glm::dvec3> bend = skinned_positions(body, pose);
    std::ranges::transform(bend, body.mesh.positions, bend.begin(), std::minus{});
    handles.bend(index, bend);
  }
}

std::vector<Pull> Puppeteer::pulls(const Model& model, double time, double time_step,
                                   bool quasistatic) const {
  std::vector<Pull> pulls;
  for (int index = 0; index < std::ssize(parts_); ++index) {
    const Body& body = model.bodies[index];
    const Pose pose = body.is_soft() ? pose_at(model, index, time) : Pose{};
    if (pose.empty()) continue;
    const std::vector<glm::dvec3> targets = skinned_positions(body, pose);
    const MaterialDescription& material = model.description.bodies[index].material;
    const double swerve =
        bounds_of(body.mesh.positions).diagonal() * std::pow(time_step / quickest_bone_swing, 2);
    for (const auto& [vertex, volume] : body.skin->ties) {
      const double side = std::cbrt(volume);
      const double stiffness =
          body.mesh.embedded.share * (material.young * side + material.density * volume * ringing * ringing);
      pulls.push_back({body.first_vertex + vertex, targets[vertex], time_step * time_step * stiffness,
                       quasistatic ? std::numeric_limits<double>::infinity() : most_strain * side + swerve});
    }
  }
  return pulls;
}

void Puppeteer::recast(const Model& before, const Model& after, std::span<const int> origins, double time) {
  std::vector<Part> parts(origins.size(), {.since = time});
  for (std::size_t body = 0; body < parts.size(); ++body) {
    const int origin = origins[body];
    if (origin < 0) continue;
    const Rig* was = before.bodies[origin].rig.get();
    const Rig* is = after.bodies[body].rig.get();
    if (!was || !is || was->parents != is->parents) continue;
    if (before.description.bodies[origin].clip == after.description.bodies[body].clip) {
      parts[body] = parts_[origin];
    } else {
      parts[body].from = pose_at(before, origin, time);
    }
  }
  parts_ = std::move(parts);
}

void Puppeteer::archive(Archive& archive) {
  std::size_t count = parts_.size();
  archive.keep(count);
  parts_.resize(count);
  for (Part& part : parts_) {
    archive.keep(part.since);
    archive.keep(part.from);
    archive.keep(part.held);
  }
}

}  // namespace pliant
