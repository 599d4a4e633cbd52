#pragma once

#include <span>
#include <string_view>

#include "app/viewer/desk.hpp"

namespace pliant {

struct Shortcut {
  std::string_view group;
  std::vector<std::string_view> chords;  ///< The help card shows the first.
  std::string_view effect;               ///< Empty for one that the card leaves out.
  void (*act)(Desk&);
};

/// The one table of keys. The help card follows it.
std::span<const Shortcut> shortcuts();

/// Does what a key stands for, if anything. In a dialog, only Esc and Ctrl+Q work.
void obey_key(Desk& desk, const Event& event);

}  // namespace pliant
