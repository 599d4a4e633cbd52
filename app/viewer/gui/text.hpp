#pragma once

#include <functional>
#include <string>

#include "app/viewer/gui/style.hpp"

// Text and the cards that hold it. Text is shown as it is: `%` and `##` mean nothing in it.
namespace pliant {

/// Between a card and the window's edge or the next card, in points.
inline constexpr float card_gap = 10;

/// A floating panel, whose `pivot`, as fractions of its size, is at `anchor`. A size of 0 fits the contents.
void draw_card(const char* id, ImVec2 anchor, ImVec2 pivot, ImVec2 size, ImVec2 padding,
               const std::function<void()>& contents);

/// Fills the rest of a panel. The scroll bar lies in the panel's margin, so that the contents keep their
/// width.
void draw_scrolling(ImGuiID id, const std::function<void()>& contents);

float text_width(const std::string& text);
/// Ends in an ellipsis if it would be wider.
std::string shorten(std::string text, float width);
/// Three significant digits, and then the unit if there is one.
std::string with_unit(double value, std::string_view unit);

/// Draws without adding an item. The text's `pivot` is at `anchor`.
void paint_text(ImVec2 anchor, ImVec2 pivot, const std::string& text, ImU32 tint = colour::ink);

void draw_label(const std::string& text, ImU32 tint = colour::ink, Font face = Font::body);
/// Small and faint, and wrapped to the panel.
void draw_note(const std::string& text, ImU32 tint = colour::faint_ink);
void draw_heading(const std::string& text);

/// Explains the item just added, while the cursor is over it.
void explain_item(const std::string& text);
/// The same to the right of its panel, where it hides no other control.
void explain_beside(const std::string& text);

/// Draws controls. Given a reason why they do not apply, they are grey, and it is their tooltip.
void draw_unless(const std::string& reason, const std::function<void()>& controls);

}  // namespace pliant
