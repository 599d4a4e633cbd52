#include <algorithm>
#include <array>
#include <utility>

#include "app/viewer/dialogs/dialogs.hpp"
#include "app/viewer/gui/widgets.hpp"
#include "app/viewer/shortcuts.hpp"

namespace pliant {
namespace {

constexpr auto gestures = std::to_array<std::pair<const char*, const char*>>({{"Drag a body", "Use the tool"},
                                                                              {"Drag elsewhere", "Orbit"},
                                                                              {"Ctrl-drag", "Twist"},
                                                                              {"Right-drag", "Pan"},
                                                                              {"Shift-click", "Pin or unpin"},
                                                                              {"Wheel", "Zoom"},
                                                                              {"Click a value", "Type"},
                                                                              {"Drop a file", "Open"}});

/// What it does on the left, and the input on a key cap at the right.
void draw_entry(const std::string& input, const std::string& effect) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x - dp(16), dp(20)});
  const ImRect line(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  paint_text({line.Min.x, line.GetCenter().y}, {0, 0.5F}, effect);
  const UsingFont small(Font::small);
  const ImRect cap({line.Max.x - std::max(text_width(input) + dp(12), dp(22)), line.Min.y}, line.Max);
  ImGui::GetWindowDrawList()->AddRectFilled(cap.Min, cap.Max, colour::well, dp(5));
  paint_text(cap.GetCenter(), {0.5F, 0.5F}, input, colour::faint_ink);
}

}  // namespace

void draw_help() {
  const int columns = ImGui::GetContentRegionAvail().x > dp(860) ? 4 : 2;
  draw_heading("Mouse");
  if (ImGui::BeginTable("mouse", columns)) {
    for (const auto& [input, effect] : gestures) {
      ImGui::TableNextColumn();
      draw_entry(input, effect);
    }
    ImGui::EndTable();
  }
  if (ImGui::BeginTable("keys", columns)) {
    std::string_view group;
    for (const Shortcut& shortcut : shortcuts()) {
      if (std::exchange(group, shortcut.group) != shortcut.group) {
        ImGui::TableNextColumn();
        draw_heading(std::string(group));
      }
      if (!shortcut.effect.empty())
        draw_entry(std::string(shortcut.chords.front()), std::string(shortcut.effect));
    }
    ImGui::EndTable();
  }
}

}  // namespace pliant
