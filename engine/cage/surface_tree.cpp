#include "engine/cage/surface_tree.hpp"

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <numbers>

#include "engine/geometry/triangle_pair.hpp"

namespace pliant {
namespace {

constexpr int leaf_size = 4;
constexpr double far_by_radius = 2;

double norm2(const glm::dvec3& vector) { return glm::dot(vector, vector); }

double distance2(const Bounds& box, const glm::dvec3& point) {
  return norm2(glm::clamp(point, box.min, box.max) - point);
}

/// A vector whose angle is half the triangle's solid angle, by Van Oosterom and Strackee's formula.
glm::dvec2 half_solid_angle(const TriangleCorners& triangle, const glm::dvec3& point) {
  const glm::dvec3 a = triangle[0] - point;
  const glm::dvec3 b = triangle[1] - point;
  const glm::dvec3 c = triangle[2] - point;
  const glm::dvec3 lengths(glm::length(a), glm::length(b), glm::length(c));
  return {
      lengths.x * lengths.y * lengths.z + glm::dot(lengths, {glm::dot(b, c), glm::dot(c, a), glm::dot(a, b)}),
      glm::dot(glm::cross(a, b), c)};
}

/// Adds the angles of vectors by multiplying them as complex numbers, which is faster than an arctangent
/// each.
class AngleSum {
 public:
  void add(glm::dvec2 vector) {
    const double size = std::abs(vector.x) + std::abs(vector.y);
    if (size == 0) return;
    vector /= size;
    const bool was_below = std::signbit(product_.y);
    product_ = {product_.x * vector.x - product_.y * vector.y, product_.x * vector.y + product_.y * vector.x};
    // A factor's length is from 1/√2 to 1.
    if (std::abs(product_.x) + std::abs(product_.y) < 1e-100) product_ *= 1e100;
    if (std::signbit(vector.y) == was_below && std::signbit(product_.y) != was_below)
      turns_ += was_below ? -1 : 1;
  }
  [[nodiscard]] double radians() const {
    return 2 * std::numbers::pi * turns_ + std::atan2(product_.y, product_.x);
  }

 private:
  glm::dvec2 product_{1, 0};
  int turns_ = 0;  ///< Crossings of the negative real axis, anticlockwise.
};

}  // namespace

SurfaceTree::SurfaceTree(std::span<const glm::dvec3> positions, std::span<const glm::ivec3> triangles) {
  for (const glm::ivec3& triangle : triangles)
    triangles_.push_back({corners_of(positions, triangle), triangle});
  add_node(0, static_cast<int>(triangles_.size()));
}

void SurfaceTree::add_node(int begin, int end) {
  const auto own = std::span(triangles_).subspan(begin, end - begin);
  Node node{.bounds = {}, .begin = begin, .end = end};
  Bounds middles;
  double area = 0;
  for (const Triangle& triangle : own) {
    const auto& [a, b, c] = triangle.corners;
    const glm::dvec3 area_vector = glm::cross(b - a, c - a) / 2.0;
    for (const glm::dvec3& corner : {a, b, c}) node.bounds.include(corner);
    middles.include(a + b + c);
    node.area_vector += area_vector;
    node.centre += glm::length(area_vector) * (a + b + c) / 3.0;
    area += glm::length(area_vector);
  }
  node.centre = area > 0 ? node.centre / area : node.bounds.centre();
  node.far2 = norm2(far_by_radius * glm::max(node.centre - node.bounds.min, node.bounds.max - node.centre));

  const std::size_t index = nodes_.size();
  nodes_.push_back(node);
  if (end - begin > leaf_size) {
    const int axis = middles.longest_axis();
    const int half = (end - begin) / 2;
    std::ranges::nth_element(own, own.begin() + half, {}, [axis](const Triangle& t) {
      return t.corners[0][axis] + t.corners[1][axis] + t.corners[2][axis];
    });
    add_node(begin, begin + half);
    add_node(begin + half, end);
  }
  nodes_[index].after = static_cast<int>(nodes_.size());
}

double SurfaceTree::winding(const glm::dvec3& point) const {
  double angle = 0;
  AngleSum halves;
  for (int index = 0; index < std::ssize(nodes_);) {
    const Node& node = nodes_[index];
    const double away2 = norm2(node.centre - point);
    if (away2 > node.far2) {
      angle += glm::dot(node.area_vector, node.centre - point) / (away2 * std::sqrt(away2));
      index = node.after;
    } else if (node.after == ++index) {
      for (int item = node.begin; item < node.end; ++item)
        halves.add(half_solid_angle(triangles_[item].corners, point));
    }
  }
  return (angle + 2 * halves.radians()) / (4 * std::numbers::pi);
}

SurfaceTree::Foot SurfaceTree::nearest(const glm::dvec3& point) const {
  const auto& [corners, vertices] = triangles_.front();
  Foot best{corners[0], vertices, {1, 0, 0}, norm2(corners[0] - point)};
  search(0, point, best);
  return best;
}

void SurfaceTree::search(int index, const glm::dvec3& point, Foot& best) const {
  const Node& node = nodes_[index];
  if (distance2(node.bounds, point) >= best.distance2) return;
  if (node.after > index + 1) {
    int first = index + 1;
    int second = nodes_[first].after;
    if (norm2(nodes_[second].centre - point) < norm2(nodes_[first].centre - point)) std::swap(first, second);
    search(first, point, best);
    return search(second, point, best);
  }
  for (int item = node.begin; item < node.end; ++item) {
    const auto& [corners, vertices] = triangles_[item];
    const glm::dvec3 weights = nearest_weights(point, corners);
    const glm::dvec3 found = glm::dmat3(corners[0], corners[1], corners[2]) * weights;
    if (norm2(found - point) < best.distance2) best = {found, vertices, weights, norm2(found - point)};
  }
}

}  // namespace pliant
