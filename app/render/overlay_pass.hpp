#pragma once

#include "app/render/scene_geometry.hpp"
#include "app/render/view.hpp"

namespace pliant {

/// What blends over the rest, and so comes last: glass, and contacts as dots.
class OverlayPass {
 public:
  void draw(const SceneGeometry& geometry, const View& view) const;

 private:
  void draw_glass(const SceneGeometry& geometry, const View& view) const;
  void draw_contacts(const SceneGeometry& geometry, const View& view) const;

  Program glass_{Program::Files{"body.vert", "glass.frag"}, "#define FIELD 0\n#define SWEEPS 0\n"};
  Program edges_{Program::Files{"position.vert", "line.geom", "line.frag"}};
  Program dots_{Program::Files{"dot.vert", "dot.frag"}};
};

}  // namespace pliant
