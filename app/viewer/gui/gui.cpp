#include "app/viewer/gui/gui.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/gui/style.hpp"

namespace pliant {
namespace {

constexpr int layouts_to_settle = 3;
constexpr glm::vec2 nowhere(-FLT_MAX);

}  // namespace

Gui::Gui(const Window* window) : context_(ImGui::CreateContext()), has_window_(window), cursor_(nowhere) {
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // The window is not drawn while nothing happens.
  io.ConfigDragClickToInputText = true;
  // This backend is left with the key map, the clipboard, the clock and the cursor's shape.
  if (window) ImGui_ImplGlfw_InitForOpenGL(window->handle(), false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}

Gui::~Gui() {
  ImGui::SetCurrentContext(context_);
  ImGui_ImplOpenGL3_Shutdown();
  if (has_window_) ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext(context_);
}

void Gui::resize(glm::ivec2 size, float scale) {
  size_ = size;
  const glm::vec2 room = glm::vec2(size) / glm::vec2(smallest_window);
  scale = std::min({scale, room.x, room.y});
  // In steps, so that dragging the window's edge seldom makes new glyphs.
  scale = std::max(std::floor(scale * 16) / 16, 0.25F);
  if (scale == scale_) return;
  scale_ = scale;
  ImGui::SetCurrentContext(context_);
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  apply_style(scale);
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Gui::lay_out(const std::function<void()>& panels, const Event& event) {
  ImGui::SetCurrentContext(context_);
  if (has_window_) ImGui_ImplGlfw_NewFrame();
  feed(event);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = ImVec2(static_cast<float>(size_.x), static_cast<float>(size_.y));
  io.DisplayFramebufferScale = {1, 1};
  io.MousePos = {cursor_.x, cursor_.y};
  for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
    io.MouseDown[button] = buttons_ >> button & 1U;
  ImGui::NewFrame();
  panels();
  context_->DimBgRatio = 1;  // A fade behind a dialog would stop halfway.
  ImGui::Render();
}

void Gui::settle(const std::function<void()>& panels) {
  for (int layout = 0; layout < layouts_to_settle; ++layout) lay_out(panels, Disturbed{});
}

void Gui::draw() const {
  ImGui::SetCurrentContext(context_);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::feed(const Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (const auto* moved = std::get_if<CursorMoved>(&event)) cursor_ = moved->pixel;
  if (std::holds_alternative<CursorLeft>(event) && buttons_ == 0) cursor_ = nowhere;
  if (const auto* wheel = std::get_if<WheelTurned>(&event))
    io.MouseWheel = static_cast<float>(wheel->notches);
  if (const auto* typed = std::get_if<KeyTyped>(&event)) io.AddInputCharacter(typed->character);
  if (const auto* change = std::get_if<ButtonChanged>(&event)) {
    const unsigned bit = 1U << static_cast<int>(change->button);
    buttons_ = change->down ? buttons_ | bit : buttons_ & ~bit;
  }
  // A key is down for one frame each time that it is pressed or repeats, so a slow frame cannot repeat it.
  std::ranges::fill(io.KeysDown, false);
  if (const auto* key = std::get_if<KeyChanged>(&event)) {
    io.KeysDown[key->code] = key->down && io.WantTextInput;
    io.KeyCtrl = key->modifiers.control;
    io.KeyShift = key->modifiers.shift;
  }
}

}  // namespace pliant
