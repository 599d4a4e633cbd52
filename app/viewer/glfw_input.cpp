#include "app/viewer/glfw_input.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cctype>
#include <map>

namespace pliant {
namespace {

std::string chord_of(int code, Modifiers modifiers) {
  static const std::map<int, const char*> silent_keys{
      {GLFW_KEY_LEFT, "Left"}, {GLFW_KEY_RIGHT, "Right"}, {GLFW_KEY_HOME, "Home"},    {GLFW_KEY_END, "End"},
      {GLFW_KEY_TAB, "Tab"},   {GLFW_KEY_ESCAPE, "Esc"},  {GLFW_KEY_DELETE, "Delete"}};
  const std::string prefix =
      std::string(modifiers.control ? "Ctrl+" : "") + (modifiers.shift ? "Shift+" : "");
  if (const auto silent = silent_keys.find(code); silent != silent_keys.end()) return prefix + silent->second;
  const char* name = glfwGetKeyName(code, 0);
  if (!modifiers.control || !name) return "";
  // In a layout without Latin letters, a key is known by its place. GLFW's codes for those are ASCII.
  const auto first = static_cast<unsigned char>(name[0]);
  return prefix + static_cast<char>(first < 128 ? std::toupper(first) : code);
}

}  // namespace

CursorMoved cursor_event(GLFWwindow* window, glm::dvec2 position) {
  int width = 1;
  int pixels = 1;
  glfwGetWindowSize(window, &width, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  return {position * (static_cast<double>(pixels) / std::max(width, 1))};
}

KeyChanged key_event(GLFWwindow* window, int code, bool down) {
  // The callback's own flags are those from before the event.
  const auto either = [&](int left, int right) {
    return glfwGetKey(window, left) || glfwGetKey(window, right);
  };
  const Modifiers modifiers{either(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL),
                            either(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT)};
  return {code, down, modifiers, down ? chord_of(code, modifiers) : ""};
}

}  // namespace pliant
