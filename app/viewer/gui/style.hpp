#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <glm/vec3.hpp>

// Pliant's colours, fonts and unit of length. ImGui's own units are pixels.
namespace pliant {

namespace colour {
inline constexpr ImU32 ink = IM_COL32(33, 40, 54, 255);
inline constexpr ImU32 faint_ink = IM_COL32(103, 112, 130, 255);
inline constexpr ImU32 paper = IM_COL32(253, 253, 255, 255);
inline constexpr ImU32 well = IM_COL32(237, 240, 245, 255);  ///< Behind fields and plots.
inline constexpr ImU32 hover = IM_COL32(226, 231, 240, 255);
inline constexpr ImU32 rule = IM_COL32(214, 220, 230, 255);
inline constexpr ImU32 accent = IM_COL32(56, 112, 226, 255);
inline constexpr ImU32 pale_accent = IM_COL32(222, 233, 253, 255);
inline constexpr ImU32 warning = IM_COL32(190, 118, 10, 255);
inline constexpr ImU32 error = IM_COL32(214, 48, 49, 255);
inline constexpr ImU32 success = IM_COL32(30, 142, 96, 255);
}  // namespace colour

/// The colour, paler where controls are disabled. Use it for all that is drawn by hand.
inline ImU32 faded(ImU32 plain) { return ImGui::GetColorU32(plain); }
inline ImU32 from_srgb(glm::vec3 rgb) { return ImColor(rgb.x, rgb.y, rgb.z); }

enum class Font { body, small, bold, title };

ImFont* font(Font which);

/// Sets the font for a scope.
class UsingFont {
 public:
  explicit UsingFont(Font which) { ImGui::PushFont(font(which)); }
  ~UsingFont() { ImGui::PopFont(); }
  UsingFont(const UsingFont&) = delete;
  UsingFont& operator=(const UsingFont&) = delete;
};

/// Whole pixels for a length in points, which are pixels on a screen of 96 dots an inch.
float dp(float points);
inline ImVec2 dp(float x, float y) { return {dp(x), dp(y)}; }

/// Gives the current context its fonts and style, for this many pixels to a point. Call it between frames.
void apply_style(float scale);

}  // namespace pliant
