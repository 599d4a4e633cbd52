#include "app/viewer/gui/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace pliant {
namespace {

bool wants_explaining(const std::string& text) {
  return !text.empty() && ImGui::IsItemHovered() && !ImGui::IsItemActive();
}

void draw_tooltip(const std::string& text) {
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, dp(10, 8));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(6));
  ImGui::PushStyleVar(ImGuiStyleVar_PopupBorderSize, 0);
  ImGui::PushStyleColor(ImGuiCol_PopupBg, colour::ink);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(dp(300));
  draw_label(text, colour::paper, Font::small);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(4);
}

}  // namespace

void draw_card(const char* id, ImVec2 anchor, ImVec2 pivot, ImVec2 size, ImVec2 padding,
               const std::function<void()>& contents) {
  ImGui::SetNextWindowPos(anchor, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
  contents();
  ImGui::End();
}

void draw_scrolling(ImGuiID id, const std::function<void()>& contents) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  ImGui::SetNextWindowContentSize({room.x, 0});
  ImGui::PushClipRect(ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize(), false);
  ImGui::BeginChild(id, room + dp(13, 0));
  contents();
  ImGui::EndChild();
  ImGui::PopClipRect();
}

float text_width(const std::string& text) { return ImGui::CalcTextSize(text.c_str()).x; }

std::string shorten(std::string text, float width) {
  if (text_width(text) <= width) return text;
  const char* rest = nullptr;
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width - text_width("…"), 0, text.c_str(), nullptr,
                                  &rest);
  text.resize(rest - text.c_str());
  return text + "…";
}

std::string with_unit(double value, std::string_view unit) {
  const bool whole = std::abs(value) >= 100 && std::abs(value) < 1e5;
  std::string number = whole ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
  if (const auto mark = number.find('e'); mark != std::string::npos) {
    number = fmt::format("{}e{}", number.substr(0, mark), std::stoi(number.substr(mark + 1)));
  }
  return unit.empty() ? number : fmt::format("{} {}", number, unit);
}

void paint_text(ImVec2 anchor, ImVec2 pivot, const std::string& text, ImU32 tint) {
  const ImVec2 corner = ImFloor(anchor - pivot * ImGui::CalcTextSize(text.c_str()));
  ImGui::GetWindowDrawList()->AddText(corner, faded(tint), text.c_str());
}

void draw_label(const std::string& text, ImU32 tint, Font face) {
  const UsingFont chosen(face);
  ImGui::TextColored(ImColor(tint), "%s", text.c_str());
}

void draw_note(const std::string& text, ImU32 tint) {
  ImGui::PushTextWrapPos();
  draw_label(text, tint, Font::small);
  ImGui::PopTextWrapPos();
}

void draw_heading(const std::string& text) {
  ImGui::Dummy(dp(0, 2));
  draw_label(text, colour::ink, Font::bold);
}

void explain_item(const std::string& text) {
  if (!wants_explaining(text)) return;
  // At the window's foot, ImGui would put it over the neighbouring controls.
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::GetItemRectMax().y > io.DisplaySize.y - dp(16)) {
    ImGui::SetNextWindowPos({io.MousePos.x, ImGui::GetItemRectMin().y - dp(12)}, ImGuiCond_Always,
                            {io.MousePos.x / io.DisplaySize.x, 1});
  }
  draw_tooltip(text);
}

void explain_beside(const std::string& text) {
  if (!wants_explaining(text)) return;
  const float edge = ImGui::GetCurrentWindow()->RootWindow->Rect().Max.x;
  const float height = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
  ImGui::SetNextWindowPos({edge + dp(6), height}, ImGuiCond_Always, {0, 0.5F});
  draw_tooltip(text);
}

void draw_unless(const std::string& reason, const std::function<void()>& controls) {
  ImGui::BeginGroup();
  ImGui::BeginDisabled(!reason.empty());
  controls();
  ImGui::EndDisabled();
  ImGui::EndGroup();
  explain_item(reason);
}

}  // namespace pliant
