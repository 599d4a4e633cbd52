#pragma once

#include <optional>
#include <span>

#include "app/render/camera.hpp"
#include "engine/scene/model.hpp"

namespace pliant {

/// A point that stays with a body's surface as it deforms.
struct SurfacePoint {
  int body = 0;
  glm::ivec3 vertices{0};  ///< A triangle, as indices into the scene's positions.
  glm::dvec3 weights{0};   ///< Of its corners; they sum to 1.
};

/// Where `ray` first enters a solid or meets either side of cloth. It passes through colliders, as sight
/// does.
std::optional<SurfacePoint> pick_soft_body(const Model& model, std::span<const glm::dvec3> positions,
                                           const Ray& ray);

}  // namespace pliant
