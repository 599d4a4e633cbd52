#include <fmt/format.h>

#include <array>
#include <cmath>

#include "app/viewer/panels/panels.hpp"

namespace pliant {
namespace {

struct ToolLook {
  Icon icon;
  const char* name;
  const char* hint;
  const char* other_way;
};

/// By Tool.
constexpr auto tool_looks = std::to_array<ToolLook>(
    {{Icon::grab, "Grab", "Drag a body to pull it", "Colliders move too."},
     {Icon::twist, "Twist", "Drag a body sideways to twist it", "Ctrl-drag twists with any tool."},
     {Icon::pin, "Pin", "Click a body to pin it, or a pin to free it", "Shift-click pins with any tool."},
     {Icon::ball, "Throw", "Click to throw a ball there", "B throws with any tool."}});

void draw_size_slider(Tools& tools, float width) {
  const double spread = std::log(Tools::size_spread);
  const std::optional<double> dragged =
      draw_track("size", 0.5 + std::log(tools.size()) / (2 * spread), {width, dp(button_points)});
  if (dragged) tools.set_size(std::exp((2 * *dragged - 1) * spread));
  explain_item(fmt::format("Radius of patches and balls: {:.0f}% of what suits the body ([ and ])",
                           100 * tools.size()));
}

/// The most important first.
std::vector<std::string> hints(const Tools& tools, const Settings& settings) {
  if (tools.tool() == Tool::ball && settings.quasistatic)
    return {"A ball needs inertia: switch Quasistatic off"};
  if (tools.hold() && tools.hold()->turns()) return {"Drag sideways or turn the wheel", "P pins it there"};
  if (tools.hold()) return {"The wheel pushes and pulls", "P pins it there"};
  return {tool_looks.at(static_cast<std::size_t>(tools.tool())).hint,
          "Drag elsewhere to orbit",
          "Right-drag pans",
          "Wheel zooms",
          "F frames",
          "Space pauses"};
}

}  // namespace

void draw_toolbar(Desk& desk, const ImRect& free) {
  Tools& tools = desk.tools;
  const bool roomy = free.GetWidth() > dp(620);
  draw_card("Toolbar", {free.GetCenter().x, free.Min.y}, {0.5F, 0}, {0, 0}, dp(6, 6), [&] {
    for (int index = 0; const ToolLook& look : tool_looks) {
      const auto tool = static_cast<Tool>(index++);
      const Emphasis emphasis = tools.tool() == tool ? Emphasis::chosen : Emphasis::flat;
      if (draw_button(look.name, {look.icon, roomy ? look.name : "", emphasis})) tools.chosen = tool;
      explain_item(fmt::format("{} ({})\n{}. {}", look.name, index, look.hint, look.other_way));
      ImGui::SameLine(0, dp(2));
    }
    ImGui::SameLine(0, dp(12));
    if (roomy) {
      ImGui::Dummy({text_width("Radius") + dp(2), dp(button_points)});
      paint_text(ImGui::GetItemRectMin() + dp(0, button_points / 2), {0, 0.5F}, "Radius", colour::faint_ink);
      ImGui::SameLine();
    }
    draw_size_slider(tools, dp(roomy ? 84 : 64));
    ImGui::SameLine(0, dp(8));
    draw_unless(desk.player.frame().marks.pins.empty() ? "Nothing is pinned." : "", [&] {
      if (draw_button("Unpin all", Emphasis::flat)) tools.unpin_all();
    });
  });
}

void draw_hint(const Desk& desk, const ImRect& free) {
  const UsingFont small(Font::small);
  std::string line;
  const std::string help = "H for help";
  for (const std::string& hint : hints(desk.tools, desk.player.frame().settings)) {
    const std::string longer = line + hint + "   ·   ";
    if (!line.empty() && text_width(longer + help) > free.GetWidth() - dp(24)) break;
    line = longer;
  }
  line += help;
  // Behind the panels, so that it takes no clicks.
  const ImVec2 size = ImGui::CalcTextSize(line.c_str());
  const ImVec2 corner = ImFloor(ImVec2(free.GetCenter().x - size.x / 2, free.Max.y - size.y - dp(6)));
  ImDrawList& layer = *ImGui::GetBackgroundDrawList();
  layer.AddRectFilled(corner - dp(12, 6), corner + size + dp(12, 6), IM_COL32(253, 253, 255, 240), dp(13));
  layer.AddText(corner, colour::faint_ink, line.c_str());
}

}  // namespace pliant
