#pragma once

#include <glm/vec3.hpp>
#include <optional>

#include "engine/geometry/triangle_tree.hpp"

namespace pliant {

struct TouchingCorners {
  glm::bvec3 first{false};
  glm::bvec3 second{false};
};

/// Barycentric, of the triangle's nearest point.
glm::dvec3 nearest_weights(const glm::dvec3& point, const TriangleCorners& triangle);

double distance_to(const TriangleCorners& triangle, const glm::dvec3& point);

/// The corners that carry the closest points of each vertex and face, or two edges, nearer than `reach`.
TouchingCorners touching_corners(const TriangleCorners& first, const TriangleCorners& second, double reach);

/// A place where the triangles cross or are nearer than `reach`, which must be well above rounding.
std::optional<glm::dvec3> meeting_place(const TriangleCorners& first, const TriangleCorners& second,
                                        double reach);

}  // namespace pliant
