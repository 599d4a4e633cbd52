#pragma once

#include "app/render/gl_object.hpp"

namespace pliant {

/// A square, linearly filtered texture that one pass draws into and a later pass samples.
class TextureTarget {
 public:
  enum class Kind { colour, shadow_depth };

  explicit TextureTarget(Kind kind) : kind_(kind) {}

  /// Another size than the last loses the contents.
  void draw_into(int size);
  [[nodiscard]] const GlTexture& texture() const { return texture_; }

 private:
  void resize(int size);

  Kind kind_;
  int size_ = 0;
  GlTexture texture_;
  GlFramebuffer framebuffer_;
};

}  // namespace pliant
