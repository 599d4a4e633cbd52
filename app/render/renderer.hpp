#pragma once

#include "app/render/backdrop_pass.hpp"
#include "app/render/body_pass.hpp"
#include "app/render/canvas.hpp"
#include "app/render/overlay_pass.hpp"

namespace pliant {

/// Draws scenes offscreen. It needs an OpenGL 3.3 core context and knows nothing of windows.
class Renderer {
 public:
  void draw(const SceneGeometry& geometry, const View& view);
  /// The background alone, for when there is no scene yet.
  void draw_empty(glm::ivec2 size);

  [[nodiscard]] const Canvas& canvas() const { return canvas_; }

 private:
  BackdropPass backdrop_;
  BodyPass bodies_;
  OverlayPass overlays_;
  Canvas canvas_;
};

}  // namespace pliant
