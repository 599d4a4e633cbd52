#pragma once

#include <string_view>

namespace pliant::test {

/// A square metre of cloth, held level along one edge.
inline constexpr std::string_view pinned_sheet = R"(
solver = "pd-cloth"
[[body]]
name = "sheet"
kind = "cloth"
sheet = { size = [1, 1], cells = [12, 12] }
[[body.handle]]
region = { min = [-1, -1, -1], max = [-0.499, 1, 1] }
)";

}  // namespace pliant::test
