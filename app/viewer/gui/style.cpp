#include "app/viewer/gui/style.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/viewer/gui/assets.hpp"

namespace pliant {
namespace {

constexpr float body_points = 16;

/// Pairs of first and last: Latin, Greek and Cyrillic for names and units, then punctuation.
constexpr std::array<ImWchar, 7> glyph_ranges{0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2026, 0};

void add_font(std::string_view file_name, float pixels) {
  const std::string_view bytes = asset(file_name);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  // ImGui only copies from it.
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                             std::round(pixels), &config, glyph_ranges.data());
}

void set_sizes(ImGuiStyle& style, float scale) {
  style.WindowPadding = {14, 12};
  style.FramePadding = {8, 5};
  style.ItemSpacing = {6, 6};
  style.WindowRounding = 10;
  style.PopupRounding = 8;
  style.FrameRounding = style.ChildRounding = 6;
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(scale);
  style.WindowMinSize = {1, 1};
  style.DisabledAlpha = 0.42F;
}

void set_colours(ImGuiStyle& style) {
  ImGui::StyleColorsLight(&style);
  const auto paint = [&](ImU32 tint, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(tint);
  };
  paint(colour::ink, {ImGuiCol_Text});
  paint(colour::faint_ink,
        {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  paint(colour::accent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
  paint(colour::paper, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
  paint(colour::rule, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_ButtonActive});
  paint(colour::well, {ImGuiCol_FrameBg, ImGuiCol_Button});
  paint(colour::hover, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
  paint(colour::pale_accent, {ImGuiCol_FrameBgActive, ImGuiCol_Header, ImGuiCol_HeaderActive});
  paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
  paint(IM_COL32(24, 30, 44, 110), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

float dp(float points) { return std::round(points * font(Font::body)->FontSize / body_points); }

void apply_style(float scale) {
  ImGui::GetIO().Fonts->Clear();
  add_font("Inter-Medium.otf", body_points * scale);
  add_font("Inter-Medium.otf", 14 * scale);
  add_font("Inter-Bold.otf", body_points * scale);
  add_font("Inter-Bold.otf", 21 * scale);
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  set_sizes(style, scale);
  set_colours(style);
}

}  // namespace pliant
