#pragma once

#include <limits>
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

/// Where a ray first meets any of the triangles that it is shown.
class NearestHit {
 public:
  explicit NearestHit(const Ray& ray) : ray_(ray) {}

  void consider(int body, const glm::ivec3& vertices, glm::dmat3 corners, bool two_sided);
  [[nodiscard]] const std::optional<SurfacePoint>& point() const { return point_; }

 private:
  Ray ray_;
  double depth_ = std::numeric_limits<double>::infinity();
  std::optional<SurfacePoint> point_;
};

}  // namespace pliant
