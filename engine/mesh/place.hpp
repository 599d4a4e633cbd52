#pragma once

#include <glm/mat3x3.hpp>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// The matrix of a rotation vector in degrees.
glm::dmat3 rotation_matrix(const glm::dvec3& rotate);

/// Scales, rotates (by a rotation vector in degrees) and moves a mesh. The scale must be positive.
void place(BodyMesh& mesh, const glm::dvec3& scale, const glm::dvec3& rotate, const glm::dvec3& position);

}  // namespace pliant
