#include "app/render/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace pliant {
namespace {

constexpr double field_of_view = glm::radians(32.0);  // Across the shorter side.
constexpr double turn_per_view_height = glm::radians(200.0);
constexpr double steepest_pitch = glm::radians(89.0);
constexpr double framed_fraction = 0.72;  // Of the free width or height.
constexpr double zoom_per_notch = 1.15;
constexpr double zoom_range = 200;
constexpr double near_plane_fraction = 0.02;  // Of the distance.

/// Where the bodies start, where their handles will take them, and the ground that they will fall on.
std::vector<glm::dvec3> field_of_play(const Model& model) {
  std::vector<glm::dvec3> points;
  for (const Body& body : model.bodies) {
    for (const glm::dvec3& point : body.mesh.positions) {
      points.push_back(point);
      if (const auto ground = model.description.ground_height) points.emplace_back(point.x, *ground, point.z);
    }
  }
  for (const Handle& handle : model.handles) {
    for (const HandleKey& key : handle.description.keys) points.push_back(handle.pivot + key.move);
  }
  return points;
}

}  // namespace

void Camera::face(const Model& model) {
  if (model.description.camera) return place(*model.description.camera);
  const Camera usual;
  yaw_ = usual.yaw_;
  pitch_ = usual.pitch_;
  frame(field_of_play(model));
}

void Camera::place(const CameraDescription& description) {
  const glm::dvec3 backward = description.eye - description.target;
  const double distance = glm::length(backward);
  if (!std::isnormal(distance)) return;
  focus_ = description.target;
  distance_ = framed_distance_ = distance;
  yaw_ = std::atan2(backward.x, backward.z);
  pitch_ =
      std::clamp(std::atan2(backward.y, std::hypot(backward.x, backward.z)), -steepest_pitch, steepest_pitch);
}

void Camera::frame(std::span<const glm::dvec3> points) {
  if (points.empty()) return;
  const glm::dmat3 to_camera = glm::transpose(axes());
  glm::dvec3 low = to_camera * points.front();
  glm::dvec3 high = low;
  for (const glm::dvec3& point : points) {
    low = glm::min(low, to_camera * point);
    high = glm::max(high, to_camera * point);
  }
  const glm::dvec3 focus = axes() * (0.5 * (low + high));

  const glm::dvec2 free_reach = centre() - glm::dvec2(covered().x, 0);
  const glm::dvec2 widest_slope = framed_fraction * free_reach / focal_length();
  double distance = glm::distance(low, high);
  for (const glm::dvec3& point : points) {
    const glm::dvec3 offset = to_camera * (point - focus);
    const glm::dvec2 least_depth = glm::abs(glm::dvec2(offset)) / widest_slope;
    distance = std::max(distance, offset.z + std::max(least_depth.x, least_depth.y));
  }
  if (!std::isnormal(distance)) return;
  focus_ = focus;
  distance_ = framed_distance_ = distance;
}

void Camera::orbit(glm::dvec2 pixels) {
  const glm::dvec2 turn = pixels * (turn_per_view_height / viewport_.size.y);
  yaw_ -= turn.x;
  pitch_ = std::clamp(pitch_ + turn.y, -steepest_pitch, steepest_pitch);
}

void Camera::pan(glm::dvec2 pixels) { focus_ = point_at(centre() - pixels, distance_); }

void Camera::zoom(double notches, glm::dvec2 pixel) {
  const glm::dvec3 anchor = point_at(pixel, distance_);
  const double distance = std::clamp(distance_ / std::pow(zoom_per_notch, notches),
                                     framed_distance_ / zoom_range, framed_distance_ * zoom_range);
  focus_ = glm::mix(anchor, focus_, distance / distance_);
  distance_ = distance;
}

glm::dmat4 Camera::world_to_clip() const {
  const glm::dmat3 to_camera = glm::transpose(axes());
  glm::dmat4 view(to_camera);
  view[3] = glm::dvec4(to_camera * -eye(), 1);

  // A perspective with no far plane, whose axis passes through centre().
  glm::dmat4 projection(0);
  projection[0][0] = 2 * focal_length() / viewport_.size.x;
  projection[1][1] = 2 * focal_length() / viewport_.size.y;
  projection[2] = {1 - 2 * centre().x / viewport_.size.x, 0, -1, -1};
  projection[3][2] = -2 * near_plane_fraction * distance_;
  return projection * view;
}

double Camera::depth_of(glm::dvec3 point) const { return glm::dot(eye() - point, axes()[2]); }

glm::dvec2 Camera::pixel_of(glm::dvec3 point) const {
  const glm::dvec4 clip = world_to_clip() * glm::dvec4(point, 1);
  return 0.5 * viewport_.size * (1.0 + glm::dvec2(clip.x, -clip.y) / clip.w);
}

glm::dvec3 Camera::point_at(glm::dvec2 pixel, double depth) const {
  const Ray ray = ray_through(pixel);
  return ray.origin + depth * ray.direction;
}

Ray Camera::ray_through(glm::dvec2 pixel) const {
  const glm::dvec2 slope = (pixel - centre()) / focal_length();
  return {eye(), axes() * glm::dvec3(slope.x, -slope.y, -1)};
}

glm::dmat3 Camera::axes() const {
  const glm::dvec3 right(std::cos(yaw_), 0, -std::sin(yaw_));
  const glm::dvec3 backward(std::sin(yaw_) * std::cos(pitch_), std::sin(pitch_),
                            std::cos(yaw_) * std::cos(pitch_));
  return {right, glm::cross(backward, right), backward};
}

glm::dvec2 Camera::centre() const {
  return {(viewport_.size.x + covered().x - covered().y) / 2, viewport_.size.y / 2};
}

glm::dvec2 Camera::covered() const {
  return glm::min(glm::dvec2(viewport_.covered_left, viewport_.covered_right), viewport_.size.x / 3);
}

double Camera::focal_length() const {
  return std::min(viewport_.size.x, viewport_.size.y) / 2 / std::tan(field_of_view / 2);
}

}  // namespace pliant
