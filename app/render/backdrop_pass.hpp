#pragma once

#include "app/render/scene_geometry.hpp"
#include "app/render/texture_target.hpp"
#include "app/render/view.hpp"

namespace pliant {

/// The background and the ground, with its grid and the shadows on it. The ground fills most of a picture, so
/// its shadows are blurred once in a small texture and not filtered at every pixel.
class BackdropPass {
 public:
  void cast_shadows(const SceneGeometry& geometry, const View& view);
  /// Fills every pixel that nothing has covered yet.
  void draw(const View& view) const;

 private:
  void blur(const TextureTarget& source, glm::vec2 direction, TextureTarget& target, int size) const;
  void cover_target() const;

  Program flatten_{Program::Files{"ground_shade.vert", "ground_shade.frag"}};
  Program blur_{Program::Files{"screen.vert", "blur.frag"}};
  Program backdrop_{Program::Files{"screen.vert", "backdrop.frag"}};
  TextureTarget shade_{TextureTarget::Kind::colour};
  TextureTarget half_blurred_{TextureTarget::Kind::colour};
  GlVertexArray no_vertices_;
};

}  // namespace pliant
