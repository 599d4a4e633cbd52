#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/viewer/event.hpp"

struct GLFWwindow;

namespace pliant {

/// In points. The panels are laid out for no less.
inline constexpr glm::ivec2 smallest_window{640, 480};

/// The program's one window, with a current OpenGL 3.3 core context. Use it on the main thread.
class Window {
 public:
  /// Throws std::runtime_error if there is no display or no such context.
  Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Returns as soon as there are any, or empty after `patience` seconds.
  std::vector<Event> take_events(double patience);
  void present() const;
  void set_title(const std::string& title);

  /// Of the framebuffer, in pixels; at least 1.
  [[nodiscard]] glm::ivec2 size() const;
  /// Pixels for each point: how much larger than at 96 dots an inch the panels should be.
  [[nodiscard]] float content_scale() const;
  [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }

 private:
  struct Library {
    Library();
    ~Library();
  };

  static void queue(GLFWwindow* window, Event event);
  void listen();

  Library library_;
  float least_scale_;  ///< For a fine screen that the desktop does not scale.
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  std::vector<Event> events_;
  std::string title_;
};

}  // namespace pliant
