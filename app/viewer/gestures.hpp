#pragma once

#include <array>
#include <optional>

#include "app/viewer/event.hpp"
#include "app/viewer/player.hpp"
#include "app/viewer/stage.hpp"

namespace pliant {

struct GestureHint {
  const char* input;
  const char* effect;
};

inline constexpr auto gesture_hints = std::to_array<GestureHint>({{"Drag a body", "Grab it"},
                                                                  {"Drag elsewhere", "Orbit"},
                                                                  {"Right-drag", "Pan"},
                                                                  {"Wheel", "Zoom"},
                                                                  {"F", "Frame all"},
                                                                  {"Space", "Pause or play"},
                                                                  {"S", "Step"},
                                                                  {"R", "Reset"},
                                                                  {"Drop a file", "Open it"}});

/// Turns the mouse and keys into camera moves and commands.
class Gestures {
 public:
  Gestures(Player& player, Stage& stage) : player_(player), stage_(stage) {}

  void handle(const Event& event, bool over_panel);
  /// Lets go if the body's run has ended. Call it after each new frame.
  void follow_run();

  /// The patch that is held, where it is on screen now.
  [[nodiscard]] Highlight held_patch() const;
  [[nodiscard]] glm::dvec2 cursor() const { return cursor_; }

 private:
  struct Hold {
    int run = 0;
    SurfacePoint point;
    double radius = 0;  ///< m
    double depth = 0;   ///< Of the plane in which the cursor pulls, m.
  };

  void press(Button button);
  void release(Button button);
  void move(glm::dvec2 pixel);
  void turn_wheel(double notches);
  void type(char32_t character);
  void grab(const SurfacePoint& point);
  void pull();

  Player& player_;
  Stage& stage_;
  glm::dvec2 cursor_{0};
  std::optional<Button> dragging_;
  std::optional<Hold> hold_;
};

}  // namespace pliant
