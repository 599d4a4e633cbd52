#pragma once

#include <span>

#include "engine/rig/character.hpp"
#include "engine/scene/model.hpp"

namespace pliant {

/// How a body's simulated vertices follow its rig.
struct Skinning {
  /// A vertex of a solid that is tied to the bones.
  struct Tie {
    int vertex = 0;
    double volume = 0;  ///< Of the flesh that it stands for, m³.
  };

  SkinWeights weights;
  glm::dmat4 placement{1};           ///< From the file's frame to the world.
  std::vector<glm::dmat4> to_joint;  ///< By joint: from the world at rest to its own frame.
  std::vector<Tie> ties;
};

/// Gives a placed body its `rig` and `skin`, if its file has them. `loan` is null, or a body with the same
/// mesh. Throws InputError if it lacks the clip that it is to play.
void attach_rig(Body& body, const BodyDescription& description, const Body* loan);

}  // namespace pliant
