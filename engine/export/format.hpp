#pragma once

#include <array>
#include <string_view>

namespace pliant {

enum class Format { obj, vtu, pc2, usd };
inline constexpr auto format_names = std::to_array<std::string_view>({"obj", "vtu", "pc2", "usd"});

}  // namespace pliant
