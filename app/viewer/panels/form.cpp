#include "app/viewer/panels/form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/gui/widgets.hpp"

namespace pliant {
namespace {

void explain(const Parameter& about) {
  const std::string key = about.name.empty() ? "" : fmt::format("\nScene key: {}", about.name);
  explain_beside(fmt::format("{}.{}", about.help, key));
}

/// Returns the value that it has just been dragged to, in three digits so that saved scenes read well.
std::optional<double> drag_value(const SliderRange& range, double value) {
  const auto scaled = [&](double plain) { return range.logarithmic ? std::log(plain) : plain; };
  const double length = scaled(range.max) - scaled(range.min);
  const std::optional<double> fraction = draw_track("track", (scaled(value) - scaled(range.min)) / length,
                                                    {ImGui::GetContentRegionAvail().x, dp(16)});
  if (!fraction) return std::nullopt;
  const double position = scaled(range.min) + *fraction * length;
  return std::stod(fmt::format("{:.3g}", range.logarithmic ? std::exp(position) : position));
}

void draw_auto_chip(bool& automatic) {
  const UsingFont small(Font::small);
  ImGui::SameLine(0, dp(8));
  if (ImGui::InvisibleButton("auto", dp(38, 18))) automatic = !automatic;
  const ImRect chip(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const ImU32 ground = automatic                ? colour::pale_accent
                       : ImGui::IsItemHovered() ? colour::hover
                                                : colour::well;
  ImGui::GetWindowDrawList()->AddRectFilled(chip.Min, chip.Max, faded(ground), dp(9));
  paint_text(chip.GetCenter(), {0.5F, 0.5F}, "auto", automatic ? colour::accent : colour::faint_ink);
}

}  // namespace

bool Form::slider(const char* label, const Parameter& about, double& value) {
  const double before = value;
  value = draw_slider(label, about, value, nullptr).value_or(value);
  return note_change(label, value != before);
}

bool Form::slider(const char* label, const Parameter& about, int& value) {
  const int before = value;
  value = static_cast<int>(std::lround(draw_slider(label, about, value, nullptr).value_or(value)));
  return note_change(label, value != before);
}

bool Form::slider(const char* label, const Parameter& about, std::optional<double>& value, double typical) {
  const std::optional<double> before = value;
  bool automatic = !value;
  const std::optional<double> moved = draw_slider(label, about, value.value_or(typical), &automatic);
  value = moved || automatic ? moved : value.value_or(typical);
  return note_change(label, value != before);
}

bool Form::vector(const char* label, const Parameter& about, glm::dvec3& value, double speed) {
  glm::dvec3 dragged = value;
  ImGui::PushID(label);
  ImGui::BeginGroup();
  draw_label(label);
  align_right(text_width(std::string(about.unit)));
  draw_label(std::string(about.unit), colour::faint_ink);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  ImGui::DragScalarN("##xyz", ImGuiDataType_Double, &dragged.x, 3, static_cast<float>(speed * 100 / dp(100)),
                     nullptr, nullptr, "%.4g");
  ImGui::EndGroup();
  ImGui::PopID();
  explain(about);
  const bool changed = dragged != value && about.range.contains(dragged.x) &&
                       about.range.contains(dragged.y) && about.range.contains(dragged.z);
  if (changed) value = dragged;
  return note_change(label, changed);
}

bool Form::flag(const char* label, const Parameter& about, bool& value) {
  const bool changed = draw_switch(label, value);
  explain(about);
  return note_change(label, changed);
}

std::optional<int> Form::choice(const char* label, const Parameter& about, int chosen) {
  ImGui::AlignTextToFramePadding();
  draw_label(label);
  ImGui::SameLine(dp(62));
  const std::optional<int> picked = draw_drop_down(fmt::format("##{}", label).c_str(), about.choices, chosen);
  explain(about);
  note_change(label, picked.has_value());
  return picked;
}

bool Form::note_change(const std::string& what, bool changed) {
  if (changed) change_ = what;
  return changed;
}

void Form::submit() {
  if (!change_.empty() && setup != desk_.player.setup()) desk_.player.edit(setup, change_);
}

std::optional<double> Form::draw_slider(const char* label, const Parameter& about, double value,
                                        bool* automatic) {
  ImGui::PushID(label);
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, dp(3, 1));
  ImGui::AlignTextToFramePadding();
  draw_label(label);
  if (automatic) draw_auto_chip(*automatic);
  const std::optional<double> typed = draw_value(about, value);
  std::optional<double> dragged = drag_value(about.slider, value);
  if (dragged && !about.range.contains(*dragged)) dragged.reset();
  ImGui::PopStyleVar(2);
  ImGui::EndGroup();
  ImGui::PopID();
  explain(about);
  if (typed || dragged) desk_.messages.refusal.clear();
  return typed ? typed : dragged;
}

std::optional<double> Form::draw_value(const Parameter& about, double value) {
  const std::string shown = with_unit(value, about.unit);
  const bool typing = ImGui::GetActiveID() == ImGui::GetID("##value");
  const float width = typing ? dp(88) : text_width(shown) + dp(7);
  align_right(width);
  ImGui::SetNextItemWidth(width);
  const bool hovered = ImGui::GetCurrentContext()->HoveredIdPreviousFrame == ImGui::GetID("##value");
  ImGui::PushStyleColor(ImGuiCol_FrameBg, typing || hovered ? colour::well : 0);
  ImGui::PushStyleColor(ImGuiCol_Text, typing ? colour::ink : colour::faint_ink);
  std::string text = shown;
  ImGui::InputText("##value", &text, ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleColor(2);
  if (!ImGui::IsItemDeactivatedAfterEdit() || text == shown) return std::nullopt;

  char* end = nullptr;
  const double typed = std::strtod(text.c_str(), &end);
  std::string_view rest = end;
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
  if (end != text.c_str() && (rest.empty() || rest == about.unit) && about.range.contains(typed))
    return typed;
  desk_.messages.refusal = fmt::format("\"{}\" is not {}.", text, describe_values(about));
  return std::nullopt;
}

}  // namespace pliant
