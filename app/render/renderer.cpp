#include "app/render/renderer.hpp"

namespace pliant {

void Renderer::draw(const SceneGeometry& geometry, const View& view) {
  backdrop_.cast_shadows(geometry, view);
  bodies_.cast_shadows(geometry, view);

  canvas_.begin(view.size);
  {
    const GlEnabled depth_test(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);  // The backdrop lies on the far plane.
    bodies_.draw(geometry, view);
    backdrop_.draw(view);
    overlays_.draw(geometry, view);
  }
  canvas_.finish();
}

void Renderer::draw_empty(glm::ivec2 size) {
  canvas_.begin(size);
  backdrop_.draw(View{});
  canvas_.finish();
}

}  // namespace pliant
