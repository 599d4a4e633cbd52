#include "engine/mesh/place.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace pliant {

glm::dmat3 rotation_matrix(const glm::dvec3& rotate) {
  const double degrees = glm::length(rotate);
  return {degrees > 0 ? glm::rotate(glm::dmat4(1), glm::radians(degrees), rotate) : glm::dmat4(1)};
}

void place(BodyMesh& mesh, const glm::dvec3& scale, const glm::dvec3& rotate, const glm::dvec3& position) {
  const glm::dmat3 rotation = rotation_matrix(rotate);
  for (glm::dvec3& point : mesh.positions) point = rotation * (scale * point) + position;
}

}  // namespace pliant
