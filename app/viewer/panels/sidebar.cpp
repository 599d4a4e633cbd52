#include <fmt/format.h>

#include <array>
#include <cmath>

#include "app/viewer/panels/form.hpp"
#include "app/viewer/panels/panels.hpp"

namespace pliant {
namespace {

void draw_save_items(Navigator& navigator) {
  if (ImGui::MenuItem("Save scene", "Ctrl+S")) navigator.save();
  if (ImGui::MenuItem("Save scene as…", "Ctrl+Shift+S")) navigator.choose_file(FilePurpose::save_scene);
  if (ImGui::MenuItem("Save replay…", "Ctrl+R")) navigator.choose_file(FilePurpose::save_replay);
}

bool draw_undo_button(Icon icon, const char* verb, const std::string& what, const char* chord) {
  bool pressed = false;
  ImGui::SameLine(0, 0);
  draw_unless(what.empty() ? fmt::format("{}: there is no such change", verb) : "",
              [&] { pressed = draw_icon_button(icon, fmt::format("{}: {} ({})", verb, what, chord)); });
  return pressed;
}

void draw_header(Desk& desk) {
  Player& player = desk.player;
  const float width = ImGui::GetContentRegionAvail().x - 4 * dp(button_points) - dp(4);
  const std::string name = player.setup().name + (player.unsaved() ? "*" : "");
  if (draw_button("gallery", {Icon::gallery, name, Emphasis::plain, width}))
    desk.navigator.show(Dialog::gallery);
  explain_item("Browse the presets (O)");
  ImGui::SameLine(0, dp(4));
  if (draw_icon_button(Icon::folder, "Open a scene, mesh or replay (Ctrl+O), or drop it on the window")) {
    desk.navigator.choose_file(FilePurpose::open);
  }
  ImGui::SameLine(0, 0);
  draw_menu("save", draw_icon_button(Icon::save, "Save the scene or a replay"),
            [&] { draw_save_items(desk.navigator); });
  if (draw_undo_button(Icon::undo, "Undo", player.undoable(), "Ctrl+Z")) player.undo();
  if (draw_undo_button(Icon::redo, "Redo", player.redoable(), "Ctrl+Y")) player.redo();
}

void draw_tabs(Tab& chosen) {
  constexpr std::array names{"World", "Bodies", "View", "Record"};
  ImDrawList& layer = *ImGui::GetWindowDrawList();
  const ImVec2 size(std::floor(ImGui::GetContentRegionAvail().x / names.size()), dp(30));
  for (int index = 0; index < std::ssize(names); ++index) {
    if (index > 0) ImGui::SameLine(0, 0);
    if (ImGui::InvisibleButton(names[index], size)) chosen = static_cast<Tab>(index);
    const bool shown = chosen == static_cast<Tab>(index);
    const ImVec2 end = ImGui::GetItemRectMax();
    layer.AddRectFilled(end - ImVec2(size.x, dp(shown ? 2 : 1)), end, shown ? colour::accent : colour::rule);
    paint_text(end - size / 2, {0.5F, 0.5F}, names[index],
               shown                    ? colour::accent
               : ImGui::IsItemHovered() ? colour::ink
                                        : colour::faint_ink);
  }
}

void draw_tab(Desk& desk, Form& form) {
  if (desk.filming) ImGui::SetScrollY(dp(desk.tab_scroll));
  if (!desk.filming) desk.tab_scroll = 100 * ImGui::GetScrollY() / dp(100);
  ImGui::Dummy({0, 0});
  if (desk.tab == Tab::world) draw_world_tab(form);
  if (desk.tab == Tab::bodies) draw_bodies_tab(desk, form);
  if (desk.tab == Tab::view) draw_view_tab(desk, form);
  if (desk.tab == Tab::record) draw_record_tab(desk);
}

}  // namespace

void draw_sidebar(Desk& desk, const ImRect& place) {
  draw_card("Sidebar", place.Min, {0, 0}, place.GetSize(), dp(14, 12), [&] {
    draw_header(desk);
    Form form(desk);
    draw_solver_controls(form, desk.player.frame().typical_contact);
    draw_tabs(desk.tab);
    draw_scrolling(static_cast<ImGuiID>(desk.tab) + 1, [&] { draw_tab(desk, form); });
    form.submit();
    ImGui::SetScrollY(0);
  });
}

}  // namespace pliant
