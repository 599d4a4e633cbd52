#pragma once

#include <optional>

#include "app/render/pick.hpp"
#include "app/render/renderer.hpp"
#include "app/viewer/frame.hpp"

namespace pliant {

/// The scene as it is on screen: the newest frame, the camera, and the picture of the two.
class Stage {
 public:
  /// A frame of another scene brings the camera round to it.
  void show(const Frame& frame, const Device& device);
  /// Fits the view to where the bodies are now.
  void frame_bodies();
  /// Fills the window. The scene is rendered again only if it would look different.
  void draw(glm::ivec2 size, const Highlight& highlight);

  [[nodiscard]] bool reads_device() const { return geometry_ && geometry_->reads_device(); }
  [[nodiscard]] Camera& camera() { return view_.camera; }
  [[nodiscard]] std::optional<SurfacePoint> pick(glm::dvec2 pixel) const;
  [[nodiscard]] glm::dvec3 position(const SurfacePoint& point) const;

 private:
  Renderer renderer_;
  std::shared_ptr<const PreparedScene> scene_;
  std::optional<SceneGeometry> geometry_;  ///< Of `scene_`.
  View view_;
  std::optional<View> rendered_;  ///< Empty once the geometry has moved.
};

}  // namespace pliant
