#pragma once

#include <functional>

#include "app/viewer/window.hpp"

struct ImGuiContext;

namespace pliant {

/// A Dear ImGui context. It is fed one event for each layout, as ImGui's own polling loses quick clicks.
/// Layouts are cheap, and only the last before draw() reaches OpenGL.
class Gui {
 public:
  /// Without a window it takes no input, and serves to put the panels in a recording.
  explicit Gui(const Window* window = nullptr);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  /// `scale` is in pixels to a point. It is lowered where the panels would not fit.
  void resize(glm::ivec2 size, float scale);
  /// Runs `panels` as one ImGui frame, which sees the event.
  void lay_out(const std::function<void()>& panels, const Event& event);
  /// Lays them out until they have reacted to the last event, and what has appeared has found its size.
  void settle(const std::function<void()>& panels);
  /// Draws the last layout over the framebuffer that is bound.
  void draw() const;

  [[nodiscard]] float scale() const { return scale_; }

 private:
  void feed(const Event& event);

  ImGuiContext* context_;
  bool has_window_;
  glm::ivec2 size_{1};
  float scale_ = 0;
  glm::vec2 cursor_;
  unsigned buttons_ = 0;  ///< A bit for each that is down.
};

}  // namespace pliant
