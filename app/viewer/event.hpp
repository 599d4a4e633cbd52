#pragma once

#include <glm/vec2.hpp>
#include <string>
#include <variant>

// What happens to a window. Events are queued in order, so a gesture survives however slowly frames are
// drawn.
namespace pliant {

enum class Button { left, right, middle };

struct CursorMoved {
  glm::dvec2 pixel{0};  ///< Of the framebuffer.
};

struct CursorLeft {};

struct ButtonChanged {
  Button button = Button::left;
  bool down = false;
};

struct WheelTurned {
  double notches = 0;
};

struct Modifiers {
  bool control = false;
  bool shift = false;
};

struct KeyChanged {
  int code = 0;  ///< GLFW's.
  bool down = false;
  Modifiers modifiers;  ///< From now on.
  /// For a press that types nothing: "Left", "Ctrl+Shift+Z". Otherwise empty.
  std::string chord;
};

struct KeyTyped {
  char32_t character = 0;
};

struct FileDropped {
  std::string path;
};

struct CloseRequested {};

/// Anything else after which the window must be drawn again.
struct Disturbed {};

using Event = std::variant<Disturbed, CursorMoved, CursorLeft, ButtonChanged, WheelTurned, KeyChanged,
                           KeyTyped, FileDropped, CloseRequested>;

}  // namespace pliant
