#include "app/viewer/window.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <stdexcept>
#include <utility>

#include "app/viewer/glfw_input.hpp"

namespace pliant {
namespace {

constexpr glm::vec2 first_size{1280, 720};  // In points.
constexpr float most_unscaled_rows = 1080;

[[noreturn]] void throw_last_error() {
  const char* reason = nullptr;
  glfwGetError(&reason);
  throw std::runtime_error(std::string("cannot open a window with OpenGL 3.3: ") +
                           (reason ? reason : "no reason given") + "; `pliant run` needs no window");
}

/// 2 on a 4K screen, in steps of a half.
float scale_for_screen() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
  if (!mode) return 1;
  float reported = 1;
  glfwGetMonitorContentScale(monitor, &reported, nullptr);
  const auto rows = static_cast<float>(std::min(mode->width, mode->height));
  return reported > 1 ? 1 : std::max(std::floor(2 * rows / most_unscaled_rows) / 2, 1.0F);
}

GLFWwindow* create_window(glm::ivec2 size) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);  // The scene is drawn offscreen.
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  GLFWwindow* window = glfwCreateWindow(size.x, size.y, "Pliant", nullptr, nullptr);
  if (!window) throw_last_error();
  return window;
}

}  // namespace

Window::Library::Library() {
  if (!glfwInit()) throw_last_error();
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window()
    : least_scale_(scale_for_screen()), window_(create_window(least_scale_ * first_size), glfwDestroyWindow) {
  glfwMakeContextCurrent(handle());
  if (!gladLoadGL(glfwGetProcAddress)) throw_last_error();
  glfwSwapInterval(1);
  glfwSetWindowSizeLimits(handle(), smallest_window.x, smallest_window.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
  listen();
}

void Window::queue(GLFWwindow* window, Event event) {
  std::vector<Event>& events = static_cast<Window*>(glfwGetWindowUserPointer(window))->events_;
  const auto is_move = [](const Event& any) { return std::holds_alternative<CursorMoved>(any); };
  if (!events.empty() && is_move(events.back()) && is_move(event)) events.pop_back();
  events.push_back(std::move(event));
}

void Window::listen() {
  glfwSetWindowUserPointer(handle(), this);
  glfwSetCursorPosCallback(handle(), [](GLFWwindow* to, double x, double y) {
    queue(to, cursor_event(to, {x, y}));
  });
  glfwSetCursorEnterCallback(handle(), [](GLFWwindow* to, int entered) {
    if (!entered) queue(to, CursorLeft{});
  });
  glfwSetMouseButtonCallback(handle(), [](GLFWwindow* to, int number, int action, int) {
    if (number > GLFW_MOUSE_BUTTON_MIDDLE) return;
    queue(to, ButtonChanged{static_cast<Button>(number), action == GLFW_PRESS});
  });
  glfwSetScrollCallback(handle(), [](GLFWwindow* to, double, double y) { queue(to, WheelTurned{y}); });
  glfwSetCharCallback(handle(), [](GLFWwindow* to, unsigned character) { queue(to, KeyTyped{character}); });
  glfwSetKeyCallback(handle(), [](GLFWwindow* to, int code, int, int action, int) {
    if (code != GLFW_KEY_UNKNOWN) queue(to, key_event(to, code, action != GLFW_RELEASE));
  });
  glfwSetDropCallback(handle(), [](GLFWwindow* to, int count, const char** paths) {
    if (count > 0) queue(to, FileDropped{paths[0]});
  });
  glfwSetWindowCloseCallback(handle(), [](GLFWwindow* to) { queue(to, CloseRequested{}); });
  glfwSetFramebufferSizeCallback(handle(), [](GLFWwindow* to, int, int) { queue(to, Disturbed{}); });
  glfwSetWindowContentScaleCallback(handle(), [](GLFWwindow* to, float, float) { queue(to, Disturbed{}); });
  glfwSetWindowRefreshCallback(handle(), [](GLFWwindow* to) { queue(to, Disturbed{}); });
}

std::vector<Event> Window::take_events(double patience) {
  glfwWaitEventsTimeout(patience);
  return std::exchange(events_, {});
}

void Window::present() const { glfwSwapBuffers(handle()); }

void Window::set_title(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  glfwSetWindowTitle(handle(), title.c_str());
}

glm::ivec2 Window::size() const {
  glm::ivec2 size;
  glfwGetFramebufferSize(handle(), &size.x, &size.y);
  return glm::max(size, 1);
}

float Window::content_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  return std::max(scale, least_scale_);
}

}  // namespace pliant
