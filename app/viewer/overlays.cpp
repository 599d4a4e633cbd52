#include "app/viewer/overlays.hpp"

#include <algorithm>

#include "app/viewer/control_panel.hpp"
#include "app/viewer/gui.hpp"
#include "app/viewer/status.hpp"

namespace pliant {

void draw_status_line(const Player& player) {
  const float em = ImGui::GetFontSize();
  const Frame& frame = player.frame();
  ImDrawList& layer = *ImGui::GetBackgroundDrawList();
  const float top = ImGui::GetIO().DisplaySize.y - 1.75F * em;
  layer.AddRectFilled({0, top}, ImGui::GetIO().DisplaySize, ImGui::GetColorU32(ImGuiCol_WindowBg));

  const std::string status = status_line(player.device(), frame.report);
  ImVec2 pen(em, top + 0.35F * em);
  layer.AddText(pen, ImGui::GetColorU32(gui_colour::faint_ink), status.c_str());
  if (!frame.run) return;
  const std::string warning = step_warning(*frame.scene->model, frame.report);
  pen.x += ImGui::CalcTextSize(status.c_str()).x + 1.5F * em;
  layer.AddText(pen, ImGui::GetColorU32(gui_colour::warning), warning.c_str());
}

void draw_notice(Player& player) {
  const std::string work = background_work(player);
  if (player.error().empty() && work.empty()) return;
  const float em = ImGui::GetFontSize();
  const float free_width = ImGui::GetIO().DisplaySize.x - control_panel_reach();
  ImGui::SetNextWindowPos({control_panel_reach() + free_width / 2, 0.75F * em}, ImGuiCond_Always, {0.5F, 0});
  ImGui::Begin("Notice", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PushTextWrapPos(std::min(36 * em, free_width - 3 * em));
  if (player.error().empty()) {
    ImGui::TextUnformatted(work.c_str());
  } else {
    ImGui::TextColored(gui_colour::error, "%s", player.error().c_str());
    if (ImGui::Button("Dismiss")) player.dismiss_messages();
  }
  ImGui::PopTextWrapPos();
  ImGui::End();
}

void draw_tether(glm::vec2 held, glm::vec2 cursor) {
  const float em = ImGui::GetFontSize();
  const ImU32 ink = ImGui::GetColorU32(gui_colour::ink);
  ImDrawList& layer = *ImGui::GetBackgroundDrawList();
  layer.AddLine({held.x, held.y}, {cursor.x, cursor.y}, ink, 0.1F * em);
  layer.AddCircleFilled({held.x, held.y}, 0.2F * em, ink);
  layer.AddCircleFilled({cursor.x, cursor.y}, 0.35F * em, IM_COL32_WHITE);
  layer.AddCircle({cursor.x, cursor.y}, 0.35F * em, ink, 0, 0.1F * em);
}

}  // namespace pliant
