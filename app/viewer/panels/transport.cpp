#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/panels/panels.hpp"
#include "app/viewer/status.hpp"

namespace pliant {
namespace {

/// Text in a slot of its own, so that changing digits move nothing else.
void draw_slot(float width, float pivot, const std::string& text, ImU32 tint) {
  ImGui::SameLine();
  ImGui::Dummy({width, dp(button_points)});
  paint_text(ImGui::GetItemRectMin() + ImVec2(pivot * width, dp(button_points / 2)), {pivot, 0.5F},
             shorten(text, width), tint);
}

void draw_play_buttons(Desk& desk) {
  Player& player = desk.player;
  if (draw_icon_button(Icon::reset, "Start again, with the set-up as it is (R)")) player.reset();
  ImGui::SameLine(0, dp(4));
  const Icon icon = player.paused() ? Icon::play : Icon::pause;
  if (draw_button("play", {icon, "", Emphasis::primary, dp(40)})) player.set_paused(!player.paused());
  explain_item("Pause or play (Space)");
  ImGui::SameLine(0, dp(4));
  if (draw_icon_button(Icon::step, "Pause, and advance one frame (S)")) desk.step();
}

void draw_scrubber(Desk& desk, float width) {
  const Frame& frame = desk.player.frame();
  const auto last = static_cast<double>(frame.last_index);
  ImGui::SameLine();
  const std::optional<double> dragged = draw_track(
      "history", static_cast<double>(frame.index) / std::max(last, 1.0), {width, dp(button_points)});
  if (dragged) desk.seek(std::lround(*dragged * last));
  explain_item(fmt::format("Frame {} of {}. Go back, change something, and play on from there (Left, Right).",
                           frame.index, frame.last_index));
}

void draw_status(const Player& player, float width) {
  const UsingFont small(Font::small);
  const Frame& frame = player.frame();
  const std::string device = fmt::format("{}: {}", player.device().kind(), player.device().name());
  if (frame.index < frame.last_index) {
    const std::string sign = fmt::format("Replaying {} of {}", frame.index, frame.last_index);
    const std::string advice = sign + "  ·  a change goes on from here";
    draw_slot(width, 0, text_width(advice) < width ? advice : sign, colour::accent);
    return;
  }
  const std::string step = describe_step(frame.report);
  const std::string both = step.empty() ? device : step + "  ·  " + device;
  draw_slot(width, 0, text_width(both) < width || step.empty() ? both : step, colour::faint_ink);
  explain_item(both);
}

void draw_panel_buttons(Desk& desk) {
  ImGui::SameLine();
  const bool recording = desk.recorder.recording();
  if (draw_icon_button(recording ? Icon::stop : Icon::record, "Start or stop a video (V)",
                       recording ? Emphasis::alarm : Emphasis::flat)) {
    desk.recorder.toggle();
  }
  ImGui::SameLine(0, dp(4));
  if (draw_icon_button(Icon::plots, "Plots (G)", desk.shows_plots ? Emphasis::chosen : Emphasis::flat)) {
    desk.shows_plots = !desk.shows_plots;
  }
  ImGui::SameLine(0, dp(4));
  if (draw_icon_button(Icon::help, "Gestures and keys (H)")) desk.navigator.show(Dialog::help);
}

}  // namespace

void draw_transport(Desk& desk, const ImRect& place) {
  // Its sides and foot lie outside the window, which leaves a straight rule along its top.
  const ImVec2 overhang = dp(10, 0);
  const ImVec2 padding(dp(12) + overhang.x, (place.GetHeight() - dp(button_points)) / 2);
  draw_card("Transport", place.Min - overhang, {0, 0}, place.GetSize() + dp(20, 10), padding, [&] {
    draw_play_buttons(desk);
    draw_slot(dp(60), 0.5F, fmt::format("{:.2f} s", desk.player.frame().report.time), colour::ink);
    const float status_width = std::min(dp(370), std::floor(0.3F * place.GetWidth()));
    ImGui::SameLine();
    draw_scrubber(desk, ImGui::GetContentRegionAvail().x - status_width - dp(3 * button_points + 32));
    ImGui::SameLine();
    ImGui::Dummy(dp(6, 0));
    draw_status(desk.player, status_width);
    draw_panel_buttons(desk);
  });
}

}  // namespace pliant
