#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "engine/scene/model.hpp"

namespace pliant {

/// As parted_positions(), for bodies that have moved to these positions and may cross themselves too.
std::vector<glm::dvec3> parted_state(const Model& model, std::span<const glm::dvec3> positions,
                                     const std::vector<bool>& settled = {});

}  // namespace pliant
