#pragma once

#include "app/viewer/event.hpp"
#include "app/viewer/tools/hold.hpp"

namespace pliant {

enum class Tool { grab, twist, pin, ball };

/// Turns the mouse into camera moves and commands.
class Tools {
 public:
  /// The factor by which size() may differ from 1.
  static constexpr double size_spread = 4;

  Tools(Player& player, Stage& stage) : player_(player), stage_(stage) {}

  /// `scale` is in pixels to a point.
  void handle(const Event& event, bool over_panel, double scale);
  /// Lets go of what is no longer there. Call it after each new frame.
  void follow_frame();
  void let_go();
  /// Pins the patch that is held, and lets go. With none held, it acts as a click of the Pin tool.
  void pin();
  void unpin_all();
  void throw_ball();
  void set_size(double size);

  /// The chosen tool, or the one that a modifier key stands for.
  [[nodiscard]] Tool tool() const;
  /// Of patches and balls, as a factor on what suits the body or scene.
  [[nodiscard]] double size() const { return size_; }
  [[nodiscard]] const std::optional<Hold>& hold() const { return hold_; }
  /// The pin that a click would take away.
  [[nodiscard]] std::optional<int> hovered_pin() const;
  /// What is pinned or held, and what a click would take.
  [[nodiscard]] std::vector<Highlight> highlights() const;

  Tool chosen = Tool::grab;

 private:
  void press(Button button);
  void release(Button button);
  void move(glm::dvec2 pixel);
  [[nodiscard]] std::optional<int> pin_under_cursor() const;
  [[nodiscard]] double radius(Tool tool, int body) const;
  [[nodiscard]] bool is_soft(int body) const { return player_.frame().model().bodies[body].is_soft(); }

  Player& player_;
  Stage& stage_;
  double size_ = 1;
  double scale_ = 1;
  Modifiers modifiers_;
  glm::dvec2 cursor_{0};
  bool in_window_ = false;
  bool in_scene_ = false;
  std::optional<Button> dragging_;     ///< The button that moves the camera or the hold.
  std::optional<glm::dvec2> clicked_;  ///< Where a press began that throws a ball unless it becomes a drag.
  std::optional<Hold> hold_;
};

}  // namespace pliant
