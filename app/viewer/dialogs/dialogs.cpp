#include "app/viewer/dialogs/dialogs.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/viewer/gui/widgets.hpp"

namespace pliant {
namespace {

/// In points. A height of 0 fits the contents.
ImVec2 wanted_size(Dialog dialog) {
  switch (dialog) {
    case Dialog::gallery:
      return {1560, 680};
    case Dialog::files:
      return {640, 500};
    case Dialog::help:
      return {920, 432};
    default:
      return {420, 0};
  }
}

void draw_title(const std::string& title, Navigator& navigator) {
  draw_label(title, colour::ink, Font::title);
  align_right(dp(button_points));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - dp(3));
  if (draw_icon_button(Icon::close, "Close (Esc)")) navigator.cancel();
}

void draw_unsaved_question(Navigator& navigator, const std::string& name) {
  ImGui::PushTextWrapPos();
  draw_label(fmt::format("The set-up of \"{}\" has unsaved changes.", name), colour::faint_ink);
  ImGui::PopTextWrapPos();
  ImGui::Dummy(dp(0, 8));
  const float width = dp(88);
  if (draw_button("Discard", Emphasis::plain, width)) navigator.discard();
  align_right(2 * width + ImGui::GetStyle().ItemSpacing.x);
  if (draw_button("Cancel", Emphasis::plain, width)) navigator.cancel();
  ImGui::SameLine();
  if (draw_button("Save", Emphasis::primary, width)) navigator.save();
}

}  // namespace

void Dialogs::draw(Navigator& navigator, const Player& player) {
  const Dialog dialog = navigator.dialog();
  if (std::exchange(shown_, dialog) != dialog && dialog != Dialog::none) {
    if (!ImGui::IsPopupOpen("Dialog")) ImGui::OpenPopup("Dialog");
    if (dialog == Dialog::files) browser_.start(navigator.purpose(), player);
  }
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const ImVec2 size = wanted_size(dialog);
  ImGui::SetNextWindowPos(window / 2, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize(ImMin(dp(size.x, size.y), window - dp(40, 40)));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, dp(22, 20));
  const bool open =
      ImGui::BeginPopupModal("Dialog", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!open) return;
  draw_contents(navigator, player);
  ImGui::EndPopup();
}

void Dialogs::draw_contents(Navigator& navigator, const Player& player) {
  const std::string scene = player.frame().scene ? player.setup().name : "";
  switch (shown_) {
    case Dialog::none:
      return ImGui::CloseCurrentPopup();
    case Dialog::gallery:
      draw_title("Presets", navigator);
      if (!gallery_) gallery_.emplace();
      return draw_scrolling(ImGui::GetID("presets"), [&] { gallery_->draw(navigator, scene); });
    case Dialog::files:
      draw_title(browser_.title(), navigator);
      return browser_.draw(navigator);
    case Dialog::unsaved:
      draw_title("Save your changes?", navigator);
      return draw_unsaved_question(navigator, scene);
    case Dialog::help:
      draw_title("Gestures and keys", navigator);
      return draw_scrolling(ImGui::GetID("help"), draw_help);
  }
}

}  // namespace pliant
