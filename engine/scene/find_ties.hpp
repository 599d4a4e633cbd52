#pragma once

#include "engine/scene/skinning.hpp"

namespace pliant {

/// Of the vertices that each joint moves most, those nearest its bones. `joints` has their places at rest.
std::vector<Skinning::Tie> find_ties(const BodyMesh& solid, const SkinWeights& weights,
                                     std::span<const glm::dvec3> joints, std::span<const int> parents);

}  // namespace pliant
