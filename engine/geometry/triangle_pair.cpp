#include "engine/geometry/triangle_pair.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "engine/contact/closest_points.hpp"

namespace pliant {
namespace {

/// A corner with less weight than this in a closest point has it by rounding.
constexpr double least_weight = 1e-6;

int next(int corner) { return (corner + 1) % 3; }

/// The barycentric weights of the point a fraction `along` the edge that leaves `corner`.
glm::dvec3 edge_weights(int corner, double along) {
  glm::dvec3 weights(0);
  weights[corner] = 1 - along;
  weights[next(corner)] = along;
  return weights;
}

glm::dvec3 point_at(const TriangleCorners& triangle, const glm::dvec3& weights) {
  return triangle[0] + weights.y * (triangle[1] - triangle[0]) + weights.z * (triangle[2] - triangle[0]);
}

/// For a point and a triangle, or for two edges, whose vertices are given in turn.
ClosestPoints<double> closest_of(bool edges, const std::array<glm::dvec3, 4>& vertices) {
  const auto relative = [&](int vertex) {
    const glm::dvec3 offset = vertices[vertex] - vertices[0];
    return Vec3<double>{offset.x, offset.y, offset.z};
  };
  return closest_points(PairGeometry<double>::from(edges, relative(1), relative(2), relative(3)));
}

/// Of each corner above the plane of `base`; 0 where `base` has no area.
glm::dvec3 heights(const TriangleCorners& corners, const TriangleCorners& base) {
  const glm::dvec3 area = glm::cross(base[1] - base[0], base[2] - base[0]);
  const double length = glm::length(area);
  if (length == 0) return glm::dvec3(0);
  const auto height = [&](int corner) { return glm::dot(corners[corner] - base[0], area) / length; };
  return {height(0), height(1), height(2)};
}

bool clear_of_plane(const TriangleCorners& corners, const TriangleCorners& base, double reach) {
  const glm::dvec3 height = heights(corners, base);
  return std::min({height.x, height.y, height.z}) >= reach ||
         std::max({height.x, height.y, height.z}) <= -reach;
}

bool a_plane_separates(const TriangleCorners& first, const TriangleCorners& second, double reach) {
  return clear_of_plane(first, second, reach) || clear_of_plane(second, first, reach);
}

/// Gives `visit` the weights, in both triangles, of each pair of closest points nearer than `reach`.
template <typename Visitor>
void for_each_touch(const TriangleCorners& first, const TriangleCorners& second, double reach,
                    Visitor visit) {
  const auto consider = [&](const glm::dvec3& in_first, const glm::dvec3& in_second) {
    if (glm::distance(point_at(first, in_first), point_at(second, in_second)) < reach)
      visit(in_first, in_second);
  };
  const auto near = [&](const auto& some, const auto& others) {
    return within_reach(bounds_of(some), bounds_of(others), reach);
  };
  for (int i = 0; i < 3; ++i) {
    if (near(std::array{first[i]}, second)) consider(edge_weights(i, 0), nearest_weights(first[i], second));
    if (near(std::array{second[i]}, first)) consider(nearest_weights(second[i], first), edge_weights(i, 0));
    for (int j = 0; j < 3; ++j) {
      if (!near(std::array{first[i], first[next(i)]}, std::array{second[j], second[next(j)]})) continue;
      const auto closest = closest_of(true, {first[i], first[next(i)], second[j], second[next(j)]});
      consider(edge_weights(i, closest.s), edge_weights(j, closest.t));
    }
  }
}

/// Where an edge of `edges` passes through `face`. It measures the distance from the face to where the edge
/// meets its plane, because signs alone are noise for triangles in one plane.
std::optional<glm::dvec3> piercing(const TriangleCorners& edges, const TriangleCorners& face, double reach) {
  const glm::dvec3 height = heights(edges, face);
  for (int i = 0; i < 3; ++i) {
    if ((height[i] > 0) == (height[next(i)] > 0)) continue;
    const glm::dvec3 point = point_at(edges, edge_weights(i, height[i] / (height[i] - height[next(i)])));
    if (glm::distance(point, point_at(face, nearest_weights(point, face))) < reach) return point;
  }
  return std::nullopt;
}

}  // namespace

glm::dvec3 nearest_weights(const glm::dvec3& point, const TriangleCorners& triangle) {
  const auto closest = closest_of(false, {point, triangle[0], triangle[1], triangle[2]});
  return {1 - closest.s - closest.t, closest.s, closest.t};
}

double distance_to(const TriangleCorners& triangle, const glm::dvec3& point) {
  return glm::distance(point, point_at(triangle, nearest_weights(point, triangle)));
}

TouchingCorners touching_corners(const TriangleCorners& first, const TriangleCorners& second, double reach) {
  TouchingCorners touching;
  if (a_plane_separates(first, second, reach)) return touching;
  for_each_touch(first, second, reach, [&](const glm::dvec3& in_first, const glm::dvec3& in_second) {
    touching.first = touching.first || glm::greaterThan(in_first, glm::dvec3(least_weight));
    touching.second = touching.second || glm::greaterThan(in_second, glm::dvec3(least_weight));
  });
  return touching;
}

std::optional<glm::dvec3> meeting_place(const TriangleCorners& first, const TriangleCorners& second,
                                        double reach) {
  if (a_plane_separates(first, second, reach)) return std::nullopt;
  if (const auto place = piercing(first, second, reach)) return place;
  if (const auto place = piercing(second, first, reach)) return place;
  std::optional<glm::dvec3> place;
  for_each_touch(first, second, reach,
                 [&](const glm::dvec3& in_first, const glm::dvec3&) { place = point_at(first, in_first); });
  return place;
}

}  // namespace pliant
