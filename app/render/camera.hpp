#pragma once

#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <span>

#include "engine/scene/model.hpp"

namespace pliant {

struct Ray {
  glm::dvec3 origin{0};
  glm::dvec3 direction{0};
};

/// Pixels count from the top left corner.
struct Viewport {
  glm::dvec2 size{1};
  double covered_left = 0;  ///< Pixels behind a panel. The camera centres on what remains.
  double covered_right = 0;

  bool operator==(const Viewport&) const = default;
};

/// A turntable camera, y up. Its lengths are all relative to its distance, so it suits a scene of any size.
class Camera {
 public:
  void set_viewport(const Viewport& viewport) { viewport_ = viewport; }

  /// Keeps its direction and moves until `points` fill the view, with a margin to play in.
  void frame(std::span<const glm::dvec3> points);
  /// Takes the scene's own place or, if it has none, one that sees all the action.
  void face(const Model& model);
  void place(const CameraDescription& description);
  [[nodiscard]] CameraDescription description() const { return {eye(), focus_}; }
  void orbit(glm::dvec2 pixels);
  /// What is as deep as the focus follows the cursor exactly.
  void pan(glm::dvec2 pixels);
  /// Positive `notches` of the wheel move towards what is under `pixel`.
  void zoom(double notches, glm::dvec2 pixel);

  [[nodiscard]] glm::dvec3 focus() const { return focus_; }
  [[nodiscard]] double distance() const { return distance_; }
  [[nodiscard]] glm::dvec3 eye() const { return focus_ + distance_ * axes()[2]; }
  [[nodiscard]] glm::dmat4 world_to_clip() const;

  /// How far `point` is in front of the eye, m.
  [[nodiscard]] double depth_of(glm::dvec3 point) const;
  [[nodiscard]] glm::dvec2 pixel_of(glm::dvec3 point) const;
  [[nodiscard]] glm::dvec3 point_at(glm::dvec2 pixel, double depth) const;
  /// Its direction advances one metre of depth.
  [[nodiscard]] Ray ray_through(glm::dvec2 pixel) const;
  [[nodiscard]] const Viewport& viewport() const { return viewport_; }

  bool operator==(const Camera&) const = default;

 private:
  /// Right, up and backward.
  [[nodiscard]] glm::dmat3 axes() const;
  /// The pixel that shows the focus.
  [[nodiscard]] glm::dvec2 centre() const;
  /// Pixels behind the left and right panels. Together they hide at most two thirds of the width.
  [[nodiscard]] glm::dvec2 covered() const;
  /// In pixels.
  [[nodiscard]] double focal_length() const;

  Viewport viewport_;
  glm::dvec3 focus_{0};
  double distance_ = 1;
  double framed_distance_ = 1;  ///< Zoom is limited to a range around this.
  double yaw_ = glm::radians(32.0);
  double pitch_ = glm::radians(20.0);
};

}  // namespace pliant
