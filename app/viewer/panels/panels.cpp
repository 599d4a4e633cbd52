#include "app/viewer/panels/panels.hpp"

namespace pliant {
namespace {

// In points.
constexpr float sidebar_width = 276;
constexpr float plots_width = 256;
constexpr float transport_height = 44;

/// Above the transport bar, and clear of the window's edges.
ImRect upper_area() {
  return {dp(card_gap, card_gap), ImGui::GetIO().DisplaySize - dp(card_gap, transport_height + card_gap)};
}

/// In a narrow window, the plots take the sidebar's place.
bool shows_sidebar(const Desk& desk) { return !desk.shows_plots || ImGui::GetIO().DisplaySize.x >= dp(900); }

}  // namespace

ImRect free_area(const Desk& desk) {
  if (!desk.shows_panels)
    return {dp(card_gap, card_gap), ImGui::GetIO().DisplaySize - dp(card_gap, card_gap)};
  ImRect area = upper_area();
  if (shows_sidebar(desk)) area.Min.x += dp(sidebar_width + card_gap);
  if (desk.shows_plots) area.Max.x -= dp(plots_width + card_gap);
  return area;
}

Viewport viewport_between_panels(const Desk& desk) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const ImRect free = free_area(desk);
  return {{window.x, window.y}, free.Min.x - dp(card_gap), window.x - free.Max.x - dp(card_gap)};
}

void draw_panels(Desk& desk, const Camera& camera) {
  if (!desk.player.frame().scene) return;
  const ImRect free = free_area(desk);
  draw_markers(desk, camera);
  draw_legend(desk, free);
  if (!desk.shows_panels) return;
  const ImRect upper = upper_area();
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  draw_hint(desk, free);
  draw_toolbar(desk, free);
  if (shows_sidebar(desk)) draw_sidebar(desk, {upper.Min, {upper.Min.x + dp(sidebar_width), upper.Max.y}});
  if (desk.shows_plots) draw_plots(desk, {{upper.Max.x - dp(plots_width), upper.Min.y}, upper.Max});
  draw_transport(desk, {{0, window.y - dp(transport_height)}, window});
}

}  // namespace pliant
