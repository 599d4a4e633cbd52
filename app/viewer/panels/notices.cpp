#include <fmt/format.h>

#include <algorithm>

#include "app/viewer/panels/panels.hpp"
#include "app/viewer/status.hpp"

namespace pliant {
namespace {

struct Notice {
  std::string text;  ///< Empty for no notice.
  std::optional<Icon> icon{};
  ImU32 tint = colour::accent;
  std::optional<double> progress{};
  std::string remedy{};  ///< A button's label.
  bool dismissible = false;
};

enum class Answer { none, remedy, dismiss };

/// Cards beneath one another.
class Stack {
 public:
  Stack(ImVec2 top, float width) : top_(top), width_(width) {}

  Answer add(const char* id, const Notice& notice) {
    Answer answer = Answer::none;
    if (notice.text.empty()) return answer;
    draw_card(id, top_, {0.5F, 0}, {0, 0}, dp(10, 6), [&] {
      draw_message(notice);
      if (!notice.remedy.empty()) {
        ImGui::SameLine(0, dp(12));
        if (draw_button(notice.remedy.c_str())) answer = Answer::remedy;
      }
      if (notice.dismissible) {
        ImGui::SameLine();
        if (draw_icon_button(Icon::close, "Dismiss")) answer = Answer::dismiss;
      }
      top_.y += ImGui::GetWindowHeight() + dp(6);
    });
    return answer;
  }

 private:
  void draw_message(const Notice& notice) const {
    ImGui::Dummy(dp(notice.icon ? 20 : 0, button_points));
    const ImVec2 middle = ImGui::GetItemRectMin() + dp(9, button_points / 2);
    if (notice.icon) draw_icon(*ImGui::GetWindowDrawList(), *notice.icon, middle, notice.tint);
    ImGui::SameLine();
    ImGui::BeginGroup();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + dp(notice.progress ? 1 : 6));
    const float wrap = width_ - dp(90) - (notice.remedy.empty() ? 0 : text_width(notice.remedy) + dp(32));
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap);
    // A file of nonsense can give a message that would fill the window.
    draw_label(shorten(notice.text, 12 * wrap));
    ImGui::PopTextWrapPos();
    if (notice.progress) {
      ImGui::ProgressBar(static_cast<float>(*notice.progress), {std::min(dp(260), wrap), dp(4)}, "");
    } else {
      ImGui::Dummy({0, 0});
    }
    ImGui::EndGroup();
  }

  ImVec2 top_;
  float width_;
};

void advise_on_budget(Desk& desk, Stack& stack) {
  const SceneDescription& setup = desk.player.setup();
  const int budget = setup.settings.iterations;
  const std::optional<int> better = better_budget(desk.player.samples(), setup);
  if (!better || budget == desk.tolerated_budget) return;
  const Answer answer = stack.add(
      "Budget", {.text = fmt::format(
                     "A budget of {} is too small for this material, so it acts softer than it is.", budget),
                 .icon = Icon::alert,
                 .tint = colour::warning,
                 .remedy = fmt::format("Raise to {}", *better),
                 .dismissible = true});
  if (answer == Answer::dismiss) desk.tolerated_budget = budget;
  if (answer != Answer::remedy) return;
  SceneDescription raised = setup;
  raised.settings.iterations = *better;
  desk.edit_once(std::move(raised), "Iteration budget");
}

void draw_messages(Desk& desk, Stack& stack) {
  const auto tell = [&](const char* id, const std::string& text, Icon icon, ImU32 tint) {
    const Notice notice{.text = text, .icon = icon, .tint = tint, .dismissible = true};
    if (stack.add(id, notice) == Answer::dismiss) desk.dismiss_messages();
  };
  tell("Player's error", desk.player.error(), Icon::alert, colour::error);
  tell("Window's error", desk.messages.error, Icon::alert, colour::error);
  tell("Refusal", desk.messages.refusal, Icon::alert, colour::error);
  tell("Player's news", desk.player.news(), Icon::tick, colour::success);
  tell("Window's news", desk.messages.news, Icon::tick, colour::success);
}

}  // namespace

void draw_notices(Desk& desk) {
  Player& player = desk.player;
  const ImRect free = free_area(desk);
  Stack stack({free.GetCenter().x, free.Min.y + dp(desk.shows_panels ? 48 : 0)},
              std::min(free.GetWidth(), dp(720)));

  if (desk.recorder.recording()) {
    const std::string text =
        fmt::format("Recording  {:.1f} s{}", desk.recorder.seconds(), player.paused() ? ", paused" : "");
    const Notice notice{.text = text, .icon = Icon::record, .tint = colour::error, .remedy = "Stop"};
    if (stack.add("Recording", notice) == Answer::remedy) desk.recorder.toggle();
  }
  if (desk.recorder.finishing()) stack.add("Finishing", {"Finishing the video…", Icon::record});
  if (const std::optional<Job> job = player.job()) {
    // Without a first scene there is nothing to go back to.
    const Notice notice{.text = job->what + "…",
                        .progress = job->fraction,
                        .remedy = player.frame().scene ? "Cancel" : "Quit"};
    if (stack.add("Job", notice) == Answer::remedy) {
      player.cancel();
      if (!player.frame().scene) desk.navigator.quit();
    }
  }
  draw_messages(desk, stack);

  if (!desk.shows_panels || !player.frame().scene) return;
  advise_on_budget(desk, stack);
  stack.add("Step",
            {step_warning(player.frame().model(), player.frame().report), Icon::alert, colour::warning});
  if (player.awaits_modes())
    stack.add("Modes", {"Computing modes… Steps converge more slowly until they arrive."});
}

}  // namespace pliant
