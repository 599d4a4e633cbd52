#include "app/viewer/photographer.hpp"

#include <cmath>

#include "app/viewer/panels/panels.hpp"

namespace pliant {

Image Photographer::take(Desk& desk, glm::ivec2 size, std::optional<float> panel_scale) {
  View view = desk.stage.view;
  const glm::vec2 ratio = glm::vec2(size) / glm::vec2(view.size);
  view.size = size;
  view.camera.set_viewport({size, 0});
  if (panel_scale) {
    if (!gui_) gui_.emplace();
    gui_->resize(size, *panel_scale * std::sqrt(ratio.x * ratio.y));
    desk.filming = true;
    gui_->settle([&] {
      view.camera.set_viewport(viewport_between_panels(desk));
      draw_panels(desk, view.camera);
    });
    desk.filming = false;
  } else {
    view.highlights.clear();
  }

  desk.stage.render(renderer_, view);
  if (panel_scale) {
    renderer_.canvas().draw_over();
    gui_->draw();
  }
  return renderer_.canvas().read();
}

}  // namespace pliant
