#pragma once

#include <vector>

#include "app/render/look.hpp"
#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// The boundary of the tets that a Cut leaves, anticlockwise from outside.
struct CutSurface {
  std::vector<glm::ivec3> skin;     ///< What was on the outside before.
  std::vector<glm::ivec3> section;  ///< What the cut lays bare.
};

CutSurface cut_surface(const BodyMesh& solid, const Cut& cut);

}  // namespace pliant
