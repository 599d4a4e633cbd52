#pragma once

#include "app/viewer/gui/style.hpp"

namespace pliant {

// clang-format off
enum class Icon {
  grab, twist, pin, ball,
  play, pause, step, reset, record, stop, camera,
  undo, redo, gallery, folder, file, save, up,
  plots, help, close, add, remove, tick, alert, chevron
};
// clang-format on

/// A line drawing, 18 points across.
void draw_icon(ImDrawList& layer, Icon icon, ImVec2 centre, ImU32 tint);

}  // namespace pliant
