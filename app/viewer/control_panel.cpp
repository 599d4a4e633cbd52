#include "app/viewer/control_panel.hpp"

#include "app/viewer/gestures.hpp"
#include "app/viewer/gui.hpp"
#include "app/viewer/sliders.hpp"
#include "engine/scene/load_scene.hpp"

namespace pliant {
namespace {

// In font sizes.
constexpr float panel_width = 15;
constexpr float panel_margin = 0.75F;
constexpr float status_line_room = 2.5F;

void draw_divider() {
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::Spacing();
}

void draw_scene_picker(Player& player) {
  static const std::vector<Preset> choices = presets();
  const std::string current = player.frame().scene ? player.setup().name : "";
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (!ImGui::BeginCombo("##scene", current.c_str(), ImGuiComboFlags_HeightLarge)) {
    explain_item("Pick a preset, or drop a mesh or scene file on the window.");
    return;
  }
  for (const Preset& preset : choices) {
    if (ImGui::Selectable(preset.name.c_str(), preset.name == current)) player.open(preset.name);
    explain_item(preset.summary);
  }
  ImGui::EndCombo();
}

void draw_transport(Player& player) {
  const ImVec2 third((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3, 0);
  if (ImGui::Button(player.paused() ? "Play###pause" : "Pause###pause", third))
    player.set_paused(!player.paused());
  ImGui::SameLine();
  if (ImGui::Button("Step", third)) player.step_once();
  explain_item("Pause, and advance one frame.");
  ImGui::SameLine();
  if (ImGui::Button("Reset", third)) player.reset();
  explain_item("Start again, with the sliders as they are.");
}

}  // namespace

void draw_control_panel(Player& player) {
  const float em = ImGui::GetFontSize();
  const float tallest = ImGui::GetIO().DisplaySize.y - (panel_margin + status_line_room) * em;
  ImGui::SetNextWindowPos({panel_margin * em, panel_margin * em});
  ImGui::SetNextWindowSizeConstraints({panel_width * em, 0}, {panel_width * em, tallest});
  ImGui::Begin("Controls", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  draw_scene_picker(player);
  draw_transport(player);
  if (player.frame().run) {
    draw_divider();
    SceneDescription setup = player.setup();
    if (draw_sliders(setup.settings, player.frame().model(), player.frame().typical_contact))
      player.edit(setup, "settings");
  }
  draw_divider();
  for (const GestureHint& hint : gesture_hints) draw_pair(hint.input, hint.effect);
  ImGui::End();
}

float control_panel_reach() { return (panel_margin + panel_width) * ImGui::GetFontSize(); }

}  // namespace pliant
