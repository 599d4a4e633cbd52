#pragma once

#include <map>
#include <string>

#include "app/render/highlights.hpp"
#include "app/render/scene_geometry.hpp"
#include "app/render/texture_target.hpp"
#include "app/render/view.hpp"

namespace pliant {

/// All bodies but glass, with the shadows that they cast on each other.
class BodyPass {
 public:
  BodyPass();

  void cast_shadows(const SceneGeometry& geometry, const View& view);
  void draw(const SceneGeometry& geometry, const View& view);

 private:
  /// Either the colliders or the soft bodies.
  void draw(const SceneGeometry& geometry, const View& view, bool colliders, Paint paint);
  /// Software OpenGL pays for branches that it does not take, so each look has a program of its own.
  const Program& surface_program(const View& view, Paint paint);

  Program depth_{Program::Files{"position.vert", "shadow.frag"}};
  std::map<std::string, Program> surface_programs_;  ///< By their macros.
  TextureTarget shadow_map_{TextureTarget::Kind::shadow_depth};
  Highlights highlights_;
  GlTexture legend_;
  std::vector<glm::vec4> sweep_palette_;
};

}  // namespace pliant
