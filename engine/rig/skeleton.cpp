#include "engine/rig/skeleton.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <span>

#include "engine/error.hpp"

namespace pliant {
namespace {

constexpr double usual_ticks_a_second = 25;

glm::dvec3 to_glm(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
glm::dquat to_glm(const aiQuaternion& turn) {
  return glm::normalize(glm::dquat(turn.w, turn.x, turn.y, turn.z));
}

/// Any shear is lost.
JointPose decomposed(const glm::dmat4& matrix) {
  glm::dmat3 axes(matrix);
  JointPose pose{.move = matrix[3]};
  const double handedness = glm::determinant(axes) < 0 ? -1 : 1;
  for (int axis = 0; axis < 3; ++axis) {
    pose.scale[axis] = handedness * glm::length(axes[axis]);
    axes[axis] = pose.scale[axis] != 0 ? axes[axis] / pose.scale[axis] : glm::dmat3(1)[axis];
  }
  pose.turn = glm::normalize(glm::quat_cast(axes));
  return pose;
}

/// Leaves the curve as it is if there are no keys.
template <class Key, class Value>
void read_keys(std::span<Key> keys, double ticks_a_second, const std::string& clip, Curve<Value>& curve) {
  if (!keys.empty()) curve = {};
  for (const Key& key : keys) {
    curve.times.push_back(key.mTime / ticks_a_second);
    curve.values.push_back(to_glm(key.mValue));
    if (!std::isfinite(curve.times.back() + glm::length(curve.values.back())))
      throw InputError(
          fmt::format(R"(clip "{}" has a key that is not a finite number; export it again)", clip));
  }
  if (!std::ranges::is_sorted(curve.times))
    throw InputError(fmt::format(R"(the keys of clip "{}" are out of order; export it again)", clip));
}

}  // namespace

glm::dmat4 to_glm(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(matrix[0])); }

Skeleton::Skeleton(const aiScene& scene, const glm::dmat4& root) {
  std::vector<std::pair<const aiNode*, int>> waiting{{scene.mRootNode, -1}};
  while (!waiting.empty()) {
    const auto [node, parent] = waiting.back();
    waiting.pop_back();
    const auto joint = static_cast<int>(nodes.size());
    nodes.push_back(node);
    joints_.emplace(rig.joint_names.emplace_back(node->mName.C_Str()), joint);
    rig.parents.push_back(parent);
    saved_pose_.push_back(decomposed(parent < 0 ? root : to_glm(node->mTransformation)));
    for (unsigned child = node->mNumChildren; child-- > 0;)
      waiting.emplace_back(node->mChildren[child], joint);
  }
  find_bind_pose(scene);
  for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations))
    add_clip(*animation);
}

/// Assimp gives only the name. A mesh often has that of its bone, which is then the one meant.
std::optional<int> Skeleton::joint_called(const std::string& name) const {
  std::vector<int> found;
  for (auto [entry, end] = joints_.equal_range(name); entry != end; ++entry) found.push_back(entry->second);
  if (found.empty()) return std::nullopt;
  if (found.size() > 1) std::erase_if(found, [&](int joint) { return nodes[joint]->mNumMeshes > 0; });
  if (found.size() == 1) return found.front();
  throw InputError(
      fmt::format("several nodes are called '{}', which a skin or clip moves; rename them", name));
}

int Skeleton::joint_of(const aiBone& bone) const {
  if (const auto joint = joint_called(bone.mName.C_Str())) return *joint;
  throw InputError(fmt::format("bone '{}' is not in its scene; export the skeleton too", bone.mName.C_Str()));
}

/// A skin says only how its bones lie relative to each other. They are put where one of them is already bound
/// or, failing that, where the topmost was saved.
void Skeleton::find_bind_pose(const aiScene& scene) {
  const std::vector<glm::dmat4> saved = joint_frames(rig, saved_pose_);
  std::vector<std::optional<glm::dmat4>> bound(nodes.size());
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    const std::span bones(mesh->mBones, mesh->mNumBones);
    if (bones.empty()) continue;
    const aiBone& anchor = *std::ranges::min(
        bones, {}, [&](const aiBone* bone) { return std::pair(!bound[joint_of(*bone)], joint_of(*bone)); });
    const glm::dmat4 frame =
        bound[joint_of(anchor)].value_or(saved[joint_of(anchor)]) * to_glm(anchor.mOffsetMatrix);
    for (const aiBone* bone : bones) {
      std::optional<glm::dmat4>& own = bound[joint_of(*bone)];
      if (!own) own = frame * glm::inverse(to_glm(bone->mOffsetMatrix));
    }
  }
  matters_.resize(nodes.size());
  for (std::size_t joint = nodes.size(); joint-- > 0;) {
    if (bound[joint] || nodes[joint]->mNumMeshes > 0) matters_[joint] = true;
    if (matters_[joint] && rig.parents[joint] >= 0) matters_[rig.parents[joint]] = true;
  }
  rig.bind_pose = saved_pose_;
  std::vector<glm::dmat4> frames;
  for (const int parent : rig.parents) {
    const std::size_t joint = frames.size();
    const glm::dmat4 above = parent < 0 ? glm::dmat4(1) : frames[parent];
    if (const auto& own = bound[joint]) rig.bind_pose[joint] = decomposed(glm::inverse(above) * *own);
    frames.push_back(above * rig.bind_pose[joint].matrix());
  }
}

void Skeleton::add_clip(const aiAnimation& animation) {
  const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : usual_ticks_a_second;
  Clip clip{animation.mName.C_Str(), std::max(animation.mDuration / rate, 0.0), {}};
  if (clip.name.empty() || std::ranges::contains(rig.clips, clip.name, &Clip::name))
    clip.name += fmt::format("clip{}", rig.clips.size() + 1);
  for (const auto& [move, turn, scale] : saved_pose_)
    clip.joints.push_back({{{0}, {move}}, {{0}, {turn}}, {{0}, {scale}}});
  bool moves = false;
  for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
    const auto joint = joint_called(channel->mNodeName.C_Str());
    if (!joint) continue;
    JointCurves& curves = clip.joints[*joint];
    read_keys(std::span(channel->mPositionKeys, channel->mNumPositionKeys), rate, clip.name, curves.move);
    read_keys(std::span(channel->mRotationKeys, channel->mNumRotationKeys), rate, clip.name, curves.turn);
    read_keys(std::span(channel->mScalingKeys, channel->mNumScalingKeys), rate, clip.name, curves.scale);
    moves = moves || matters_[*joint];
  }
  if (moves) rig.clips.push_back(std::move(clip));
}

}  // namespace pliant
