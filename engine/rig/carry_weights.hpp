#pragma once

#include <span>

#include "engine/mesh/body_mesh.hpp"
#include "engine/rig/character.hpp"

namespace pliant {

/// Gives each simulated vertex, at `positions`, the weights of the nearest point of the file's surface, which
/// must be a character's.
SkinWeights carry_weights(const BodyMesh& mesh, std::span<const glm::dvec3> positions);

}  // namespace pliant
