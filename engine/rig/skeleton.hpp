#pragma once

#include <assimp/scene.h>

#include <map>
#include <optional>
#include <string>

#include "engine/rig/rig.hpp"

namespace pliant {

glm::dmat4 to_glm(const aiMatrix4x4& matrix);

/// The nodes of an imported scene as a rig. Every node is a joint, as a clip may move any.
class Skeleton {
 public:
  /// `root` replaces the transform of the scene's root. Throws InputError.
  Skeleton(const aiScene& scene, const glm::dmat4& root);

  /// Throws InputError if the scene has no such node, or several.
  [[nodiscard]] int joint_of(const aiBone& bone) const;

  Rig rig;
  std::vector<const aiNode*> nodes;  ///< By joint.

 private:
  [[nodiscard]] std::optional<int> joint_called(const std::string& name) const;
  void find_bind_pose(const aiScene& scene);
  void add_clip(const aiAnimation& animation);

  std::multimap<std::string, int> joints_;  ///< By name.
  std::vector<bool> matters_;  ///< By joint: whether moving it moves a surface, unlike a camera or a light.
  Pose saved_pose_;            ///< As the nodes have it. A clip leaves there the joints that it omits.
};

}  // namespace pliant
