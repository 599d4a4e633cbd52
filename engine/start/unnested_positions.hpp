#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <vector>

#include "engine/scene/model.hpp"

namespace pliant {

/// Whether soft bodies belong outside it: it is a solid, or a closed collider that is no container. A
/// collider is a container if some solid starts nearly all inside it.
bool has_inside(const Model& model, const BodyMesh& body);

/// Weak constraints push each point out by a short way, and a solid that is mostly inside something has none.
/// So this moves such a solid, along the axis that takes least, until most of it is outside. One with a
/// handle or a binding stays. Returns every body's vertices in turn, or nothing if none has to move.
std::optional<std::vector<glm::dvec3>> unnested_positions(const Model& model);

}  // namespace pliant
