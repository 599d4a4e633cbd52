#include "engine/scene/skinning.hpp"

#include <fmt/core.h>

#include <cmath>

#include "engine/error.hpp"
#include "engine/mesh/place.hpp"
#include "engine/rig/carry_weights.hpp"
#include "engine/scene/find_ties.hpp"

namespace pliant {
namespace {

void check_pose(const Body& body, const Pose& pose) {
  if (!body.rig) throw InputError("the body has no rig; give it a glTF or FBX mesh with a skeleton");
  if (pose.size() != body.rig->parents.size())
    throw InputError(
        fmt::format("the pose has {} joints, but the rig has {}", pose.size(), body.rig->parents.size()));
  for (std::size_t joint = 0; joint < pose.size(); ++joint) {
    const auto& [move, turn, scale] = pose[joint];
    if (std::isfinite(glm::length(move) + glm::length(scale)) && std::isnormal(glm::length(turn))) continue;
    throw InputError(fmt::format("joint '{}' needs finite numbers, and a quaternion that is not zero",
                                 body.rig->joint_names[joint]));
  }
}

}  // namespace

void attach_rig(Body& body, const BodyDescription& description, const Body* loan) {
  const std::shared_ptr<const Character>& character = body.mesh.output.character;
  if (!character && description.clip)
    throw InputError("its shape has no clips; give it an animated glTF or FBX file, or remove its clip");
  if (!character) return;
  if (description.clip) clip_called(character->rig, description.clip->name);
  body.rig = {character, &character->rig};

  Skinning skin;
  skin.weights = loan ? loan->skin->weights : carry_weights(body.mesh, body.unplaced);
  skin.placement =
      JointPose{description.position, glm::quat_cast(rotation_matrix(description.rotate)), description.scale}
          .matrix();
  std::vector<glm::dvec3> joints;
  for (const glm::dmat4& frame : joint_frames(*body.rig, body.rig->bind_pose)) {
    skin.to_joint.push_back(glm::inverse(skin.placement * frame));
    joints.emplace_back(skin.placement * frame[3]);
  }
  if (!body.mesh.tets.empty()) skin.ties = find_ties(body.mesh, skin.weights, joints, body.rig->parents);
  body.skin = std::make_shared<const Skinning>(std::move(skin));
}

std::vector<glm::dvec3> skinned_positions(const Body& body, const Pose& pose) {
  check_pose(body, pose);
  const Skinning& skin = *body.skin;
  std::vector<glm::dmat4> motions = joint_frames(*body.rig, pose);
  for (std::size_t joint = 0; joint < motions.size(); ++joint)
    motions[joint] = skin.placement * motions[joint] * skin.to_joint[joint];

  std::vector<glm::dvec3> positions = body.mesh.positions;
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    glm::dvec4 sum(0);
    for (const auto& [joint, weight] : skin.weights[vertex])
      sum += motions[joint] * glm::dvec4(positions[vertex], 1) * static_cast<double>(weight);
    positions[vertex] = glm::dvec3(sum) / sum.w;
  }
  return positions;
}

}  // namespace pliant
