#pragma once

#include "app/viewer/desk.hpp"
#include "app/viewer/gui/gui.hpp"

namespace pliant {

/// Pictures of the window's view at any size. Panels are laid out again for that size, so they stay crisp.
class Photographer {
 public:
  /// `panel_scale` is the window's pixels to a point. Empty leaves out the panels and the tools' tints.
  Image take(Desk& desk, glm::ivec2 size, std::optional<float> panel_scale);

 private:
  Renderer renderer_;
  std::optional<Gui> gui_;
};

}  // namespace pliant
