#include "app/viewer/gui/widgets.hpp"

#include <algorithm>
#include <array>

namespace pliant {
namespace {

struct Palette {
  ImU32 ground;
  ImU32 hovered_ground;
  ImU32 ink;
};

/// By Emphasis.
constexpr auto palettes =
    std::to_array<Palette>({{0, colour::hover, colour::ink},
                            {colour::well, colour::hover, colour::ink},
                            {colour::pale_accent, colour::pale_accent, colour::accent},
                            {colour::accent, IM_COL32(42, 94, 200, 255), colour::paper},
                            {colour::error, IM_COL32(186, 36, 38, 255), colour::paper}});

ImRect item_rect() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

void fill(const ImRect& area, ImU32 tint, float rounding = dp(6)) {
  ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, faded(tint), rounding);
}

/// Paints the ground of the item just added, and returns the ink for it.
ImU32 fill_item(Emphasis emphasis) {
  const Palette& palette = palettes.at(static_cast<std::size_t>(emphasis));
  fill(item_rect(), ImGui::IsItemHovered() ? palette.hovered_ground : palette.ground);
  return palette.ink;
}

}  // namespace

bool draw_button(const char* id, const ButtonLook& look) {
  const float icon_room = look.icon ? dp(look.label.empty() ? 18 : 24) : 0;
  const float padding = dp(look.label.empty() ? 10 : 20);
  const std::string label = look.width > 0 ? shorten(look.label, look.width - icon_room - dp(8)) : look.label;
  const float contents = icon_room + text_width(label);
  const bool pressed =
      ImGui::InvisibleButton(id, {look.width > 0 ? look.width : contents + padding, dp(button_points)});
  const ImU32 ink = fill_item(look.emphasis);
  const ImVec2 start = ImFloor(item_rect().GetCenter() - ImVec2(contents / 2, 0));
  if (look.icon) draw_icon(*ImGui::GetWindowDrawList(), *look.icon, start + dp(9, 0), faded(ink));
  paint_text(start + ImVec2(icon_room, 0), {0, 0.5F}, label, ink);
  return pressed;
}

bool draw_button(const char* label, Emphasis emphasis, float width) {
  return draw_button(label, {.label = label, .emphasis = emphasis, .width = width});
}

bool draw_icon_button(Icon icon, const std::string& tooltip, Emphasis emphasis) {
  const bool pressed = draw_button(tooltip.c_str(), {.icon = icon, .emphasis = emphasis});
  explain_item(tooltip);
  return pressed;
}

bool draw_row(int id, bool chosen, float indent, const std::string& name, const std::string& remark) {
  ImGui::PushID(id);
  const bool pressed = ImGui::InvisibleButton("row", {ImGui::GetContentRegionAvail().x, dp(26)});
  ImGui::PopID();
  const ImU32 ink = fill_item(chosen ? Emphasis::chosen : Emphasis::flat);
  const ImRect area = item_rect();
  const float room = area.GetWidth() - indent - text_width(remark) - dp(16);
  paint_text({area.Min.x + indent, area.GetCenter().y}, {0, 0.5F}, shorten(name, room), ink);
  const UsingFont small(Font::small);
  paint_text({area.Max.x - dp(8), area.GetCenter().y}, {1, 0.5F}, remark, colour::faint_ink);
  return pressed;
}

bool draw_switch(const char* label, bool& on) {
  const bool pressed = ImGui::InvisibleButton(label, {ImGui::GetContentRegionAvail().x, dp(22)});
  if (pressed) on = !on;
  const ImRect area = item_rect();
  paint_text({area.Min.x, area.GetCenter().y}, {0, 0.5F}, label);
  const ImVec2 end(area.Max.x, area.GetCenter().y);
  fill({end - dp(30, 9), end + dp(0, 9)}, on ? colour::accent : colour::rule, dp(9));
  ImGui::GetWindowDrawList()->AddCircleFilled(end - dp(on ? 9 : 21, 0), dp(7), colour::paper);
  return pressed;
}

std::optional<double> draw_track(const char* id, double fraction, ImVec2 size) {
  ImGui::InvisibleButton(id, size);
  const ImRect area = item_rect();
  const float radius = dp(6);
  const float length = std::max(size.x - 2 * radius, 1.0F);
  std::optional<double> dragged;
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0)) {
    dragged = ImSaturate((ImGui::GetIO().MousePos.x - area.Min.x - radius) / length);
  }
  const ImVec2 knob(area.Min.x + radius + ImSaturate(static_cast<float>(dragged.value_or(fraction))) * length,
                    std::floor(area.GetCenter().y));
  const bool enabled = (ImGui::GetItemFlags() & ImGuiItemFlags_Disabled) == 0;
  const ImU32 tint = enabled ? colour::accent : colour::faint_ink;
  fill({{area.Min.x, knob.y - dp(2)}, {area.Max.x, knob.y + dp(2)}}, colour::hover, dp(2));
  fill({{area.Min.x, knob.y - dp(2)}, knob + dp(0, 2)}, tint, dp(2));
  ImDrawList& layer = *ImGui::GetWindowDrawList();
  layer.AddCircleFilled(knob, radius, colour::paper);
  layer.AddCircleFilled(knob, radius, faded(tint));
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) layer.AddCircleFilled(knob, dp(4), colour::paper);
  return dragged;
}

std::optional<int> draw_segments(const char* id, const std::vector<Segment>& segments, int chosen) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  fill({corner, corner + ImVec2(width, dp(button_points))}, colour::well);
  float spare = width;
  for (const Segment& segment : segments) spare -= text_width(segment.label);

  std::optional<int> picked;
  ImGui::PushID(id);
  for (int index = 0; const Segment& segment : segments) {
    if (index > 0) ImGui::SameLine(0, 0);
    const float share = text_width(segment.label) + spare / static_cast<float>(segments.size());
    const bool pressed = ImGui::InvisibleButton(segment.label.c_str(), {share, dp(button_points)});
    if (pressed && segment.enabled && index != chosen) picked = index;
    ImGui::BeginDisabled(!segment.enabled);
    const ImU32 ink =
        segment.enabled ? fill_item(index == chosen ? Emphasis::chosen : Emphasis::flat) : colour::ink;
    paint_text(item_rect().GetCenter(), {0.5F, 0.5F}, segment.label, ink);
    ImGui::EndDisabled();
    explain_beside(segment.tooltip);
    ++index;
  }
  ImGui::PopID();
  return picked;
}

std::optional<int> draw_drop_down(const char* id, std::span<const std::string_view> names, int chosen) {
  const std::string shown(chosen >= 0 && chosen < std::ssize(names) ? names[chosen] : "custom");
  const ImVec2 end =
      ImGui::GetCursorScreenPos() + ImVec2(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight() / 2);
  std::optional<int> picked;
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, dp(8, 8));
  if (ImGui::BeginCombo(id, shown.c_str(), ImGuiComboFlags_NoArrowButton)) {
    for (int index = 0; index < std::ssize(names); ++index) {
      if (ImGui::Selectable(std::string(names[index]).c_str(), index == chosen)) picked = index;
    }
    ImGui::EndCombo();
  }
  ImGui::PopStyleVar();
  draw_icon(*ImGui::GetWindowDrawList(), Icon::chevron, end - dp(13, 0), faded(colour::faint_ink));
  return picked;
}

void draw_menu(const char* id, bool pressed, const std::function<void()>& items) {
  if (pressed) {
    ImGui::OpenPopup(id);
    // Unlike SetNextWindowPos(), this leaves ImGui to keep it inside the window.
    ImGui::GetCurrentContext()->OpenPopupStack.back().OpenPopupPos = item_rect().GetBL() + dp(0, 4);
  }
  if (!ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(18, 10));
  items();
  ImGui::PopStyleVar();
  ImGui::EndPopup();
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - width);
}

}  // namespace pliant
