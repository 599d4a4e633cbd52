#pragma once

#include <array>
#include <string_view>

#include "engine/scene/description.hpp"

namespace pliant {

inline constexpr auto substance_names =
    std::to_array<std::string_view>({"jelly", "flesh", "foam", "silicone", "rubber"});

/// Typical values at small loads, in the order of the names. All but foam hardly change their volume, yet a
/// ratio nearer a half would only lock coarse tets.
inline constexpr std::array<MaterialDescription, substance_names.size()> substances = {{
    {.young = 1e4, .poisson = 0.45, .density = 1000},
    {.young = 5e4, .poisson = 0.45, .density = 1050},
    {.young = 3e4, .poisson = 0.2, .density = 40},
    {.young = 1e6, .poisson = 0.45, .density = 1100},
    {.young = 5e6, .poisson = 0.45, .density = 1200},
}};

}  // namespace pliant
