#include "app/render/pick.hpp"

#include <glm/geometric.hpp>

namespace pliant {

void NearestHit::consider(int body, const glm::ivec3& vertices, glm::dmat3 corners, bool two_sided) {
  corners -= glm::dmat3(ray_.origin, ray_.origin, ray_.origin);
  // A corner weighs as much as the volume that the ray spans with the opposite edge. Two triangles get
  // opposite signs for the edge that they share, so no ray slips between them.
  const glm::dvec3 volumes =
      ray_.direction * glm::dmat3(glm::cross(corners[2], corners[1]), glm::cross(corners[0], corners[2]),
                                  glm::cross(corners[1], corners[0]));
  const bool front = volumes.x >= 0 && volumes.y >= 0 && volumes.z >= 0;
  const bool back = volumes.x <= 0 && volumes.y <= 0 && volumes.z <= 0;
  if (!front && !(back && two_sided)) return;
  const glm::dvec3 weights = volumes / (volumes.x + volumes.y + volumes.z);
  const double depth = glm::dot(corners * weights, ray_.direction);
  if (depth > 0 && depth < depth_) {
    depth_ = depth;
    point_ = SurfacePoint{body, vertices, weights};
  }
}

}  // namespace pliant
