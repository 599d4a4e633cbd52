#pragma once

#include "app/render/scene_geometry.hpp"
#include "app/render/texture_target.hpp"
#include "app/render/view.hpp"

namespace pliant {

/// Solids as coloured rubber and colliders as glass, with the shadows that solids cast on both.
class BodyPass {
 public:
  void cast_shadows(const SceneGeometry& geometry, const View& view) const;
  void draw_soft_bodies(const SceneGeometry& geometry, const View& view) const;
  /// Blends over what is there, so it comes last.
  void draw_colliders(const SceneGeometry& geometry, const View& view) const;

 private:
  void bind_surface(const SceneGeometry& geometry, const View& view) const;

  Program depth_{"shadow.vert", "shadow.frag"};
  Program surface_{"body.vert", "body.frag"};
  TextureTarget shadow_map_{TextureTarget::Kind::shadow_depth, 1024};
};

}  // namespace pliant
