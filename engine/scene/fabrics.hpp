#pragma once

#include <array>
#include <string_view>

#include "engine/scene/description.hpp"

namespace pliant {

inline constexpr auto fabric_names =
    std::to_array<std::string_view>({"silk", "cotton", "denim", "leather", "rubber"});

/// Typical values at small loads, in the order of the names. A weave shears easily, as its threads only turn.
/// Leather is 1 mm thick, and rubber 0.5 mm.
inline constexpr std::array<FabricDescription, fabric_names.size()> fabrics = {{
    {.warp = 1000, .weft = 800, .shear = 40, .bend = 1.5e-6, .density = 0.06, .strain_limit = 0.1},
    {.warp = 2000, .weft = 1500, .shear = 150, .bend = 1e-5, .density = 0.15, .strain_limit = 0.04},
    {.warp = 6000, .weft = 4000, .shear = 500, .bend = 1e-4, .density = 0.4, .strain_limit = 0.04},
    {.warp = 15000, .weft = 15000, .shear = 15000, .bend = 1e-3, .density = 0.9, .strain_limit = 0.2},
    {.warp = 600, .weft = 600, .shear = 600, .bend = 1.5e-5, .density = 0.5, .strain_limit = {}},
}};

}  // namespace pliant
