#include "app/render/pick.hpp"

#include <glm/geometric.hpp>
#include <limits>

namespace pliant {

std::optional<SurfacePoint> pick_soft_body(const Model& model, std::span<const glm::dvec3> positions,
                                           const Ray& ray) {
  std::optional<SurfacePoint> nearest;
  double nearest_depth = std::numeric_limits<double>::infinity();
  for (int body = 0; body < std::ssize(model.bodies); ++body) {
    if (!model.bodies[body].is_soft()) continue;
    for (const glm::ivec3& triangle : model.bodies[body].mesh.triangles) {
      const glm::ivec3 vertices = triangle + model.bodies[body].first_vertex;
      const glm::dmat3 corners(positions[vertices[0]] - ray.origin, positions[vertices[1]] - ray.origin,
                               positions[vertices[2]] - ray.origin);
      // A corner weighs as much as the volume that the ray spans with the opposite edge. Two triangles get
      // opposite signs for the edge that they share, so no ray slips between them.
      const glm::dvec3 volumes =
          ray.direction * glm::dmat3(glm::cross(corners[2], corners[1]), glm::cross(corners[0], corners[2]),
                                     glm::cross(corners[1], corners[0]));
      const bool front = volumes.x >= 0 && volumes.y >= 0 && volumes.z >= 0;
      const bool back = volumes.x <= 0 && volumes.y <= 0 && volumes.z <= 0;
      if (!front && !(back && model.bodies[body].is_cloth())) continue;
      const glm::dvec3 weights = volumes / (volumes.x + volumes.y + volumes.z);
      const double depth = glm::dot(corners * weights, ray.direction);
      if (depth > 0 && depth < nearest_depth) {
        nearest_depth = depth;
        nearest = SurfacePoint{body, vertices, weights};
      }
    }
  }
  return nearest;
}

}  // namespace pliant
