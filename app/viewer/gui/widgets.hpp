#pragma once

#include <optional>
#include <span>
#include <vector>

#include "app/viewer/gui/icons.hpp"
#include "app/viewer/gui/text.hpp"

// Controls in Pliant's style. Each returns whether, or to what, the user has just changed it.
namespace pliant {

/// The height of a button, in points.
inline constexpr float button_points = 28;

enum class Emphasis { flat, plain, chosen, primary, alarm };

struct ButtonLook {
  std::optional<Icon> icon{};
  std::string label{};
  Emphasis emphasis = Emphasis::plain;
  float width = 0;  ///< 0 fits the contents.
};

bool draw_button(const char* id, const ButtonLook& look);
bool draw_button(const char* label, Emphasis emphasis = Emphasis::plain, float width = 0);
bool draw_icon_button(Icon icon, const std::string& tooltip, Emphasis emphasis = Emphasis::flat);

/// A line of a list, as wide as its panel.
bool draw_row(int id, bool chosen, float indent, const std::string& name, const std::string& remark);

/// A label, with a switch at the right of the panel.
bool draw_switch(const char* label, bool& on);

/// A slider's track and knob, which runs from 0 to 1.
std::optional<double> draw_track(const char* id, double fraction, ImVec2 size);

struct Segment {
  std::string label;
  std::string tooltip{};
  bool enabled = true;
};

/// One of a few choices, side by side across the panel.
std::optional<int> draw_segments(const char* id, const std::vector<Segment>& segments, int chosen);

template <class Choice>
void draw_choice(const char* id, const std::vector<Segment>& segments, Choice& choice) {
  if (const auto picked = draw_segments(id, segments, static_cast<int>(choice)))
    choice = static_cast<Choice>(*picked);
}

/// One of many, from a list that drops down. None of them shows as "custom".
std::optional<int> draw_drop_down(const char* id, std::span<const std::string_view> names, int chosen);

/// Drops down from the item just added, once that is `pressed`.
void draw_menu(const char* id, bool pressed, const std::function<void()>& items);

/// Puts the next item on the same line, so that it ends at the panel's right edge.
void align_right(float width);

}  // namespace pliant
