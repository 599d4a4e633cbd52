#pragma once

#include "app/render/pick.hpp"

namespace pliant {

/// Where `ray` first enters a solid or meets either side of cloth, by trying every triangle. It passes
/// through colliders, as sight does.
inline std::optional<SurfacePoint> pick_soft_body(const Model& model, std::span<const glm::dvec3> positions,
                                                  const Ray& ray) {
  NearestHit nearest(ray);
  for (int index = 0; index < std::ssize(model.bodies); ++index) {
    const Body& body = model.bodies[index];
    if (!body.is_soft()) continue;
    for (const glm::ivec3& triangle : body.mesh.triangles) {
      const glm::ivec3 t = triangle + body.first_vertex;
      nearest.consider(index, t, {positions[t.x], positions[t.y], positions[t.z]}, body.is_cloth());
    }
  }
  return nearest.point();
}

}  // namespace pliant
