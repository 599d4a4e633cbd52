#pragma once

#include <optional>

#include "app/render/renderer.hpp"
#include "app/viewer/frame.hpp"

namespace pliant {

/// The scene as it is on screen: the newest frame, the view, and the picture of the two.
class Stage {
 public:
  void show(const Frame& frame, const Device& device);
  /// Fits the view to where the bodies are now.
  void frame_bodies();
  /// Fills the window. The scene is rendered again only if it would look different.
  void draw();
  /// Renders any view, and leaves the window's picture alone.
  void render(Renderer& renderer, const View& shown) const;

  [[nodiscard]] bool reads_device() const { return geometry_ && geometry_->reads_device(); }
  [[nodiscard]] std::optional<SurfacePoint> pick(glm::dvec2 pixel) const;
  [[nodiscard]] glm::dvec3 position(const SurfacePoint& point) const;
  /// Of one body's vertices.
  [[nodiscard]] std::vector<glm::dvec3> positions(int body) const;
  /// What a tool would take there, within the point's body.
  [[nodiscard]] std::vector<int> patch_at(const SurfacePoint& point, double radius) const;

  View view;

 private:
  Renderer renderer_;
  std::shared_ptr<const PreparedScene> scene_;
  std::optional<SceneGeometry> geometry_;  ///< Of `scene_`.
  std::optional<View> rendered_;           ///< Empty once the geometry has moved.
};

}  // namespace pliant
