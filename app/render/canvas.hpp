#pragma once

#include <glm/vec2.hpp>

#include "app/render/gl_object.hpp"
#include "app/video/image.hpp"

namespace pliant {

/// An offscreen, anti-aliased image. It outlasts a frame, so panels can be redrawn without the scene.
class Canvas {
 public:
  /// Draws go here until finish(). Depth is cleared and colour is not.
  void begin(glm::ivec2 size);
  void finish() const;
  /// Copies the finished image to the window, and leaves the window bound.
  void copy_to_window() const;
  /// Binds the finished image, so that panels can be drawn over it.
  void draw_over() const;
  /// The finished image.
  [[nodiscard]] Image read() const;

 private:
  void resize(glm::ivec2 size);
  void copy(GLuint source, GLuint target) const;

  glm::ivec2 size_{0};
  GlRenderbuffer colour_samples_;
  GlRenderbuffer depth_samples_;
  GlRenderbuffer colour_;
  GlFramebuffer multisampled_;
  GlFramebuffer resolved_;
};

}  // namespace pliant
