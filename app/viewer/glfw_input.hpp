#pragma once

#include "app/viewer/event.hpp"

struct GLFWwindow;

// From what GLFW's callbacks are given to events.
namespace pliant {

CursorMoved cursor_event(GLFWwindow* window, glm::dvec2 position);

/// Letters in a chord are those of the user's keyboard layout.
KeyChanged key_event(GLFWwindow* window, int code, bool down);

}  // namespace pliant
