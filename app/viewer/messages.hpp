#pragma once

#include <string>

namespace pliant {

/// What the window itself has to tell, beside the Player's error and news. Empty if nothing.
struct Messages {
  std::string error;
  std::string news;
  std::string refusal{};  ///< Of a typed value, until a value is accepted.

  bool operator==(const Messages&) const = default;
};

}  // namespace pliant
