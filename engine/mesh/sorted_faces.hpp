#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

namespace pliant {

struct TetFace {
  std::array<int, 3> vertices{};  ///< Ascending.
  int tet = 0;
  bool reversed = false;  ///< In that order they run clockwise, seen from outside the tet.
};

/// The four faces of each positive tet, ordered by vertices and then by tet, so that copies of a face are
/// neighbours. Nearly linear in time in the number of tets, however high their vertices' numbers.
std::vector<TetFace> sorted_faces(std::span<const glm::ivec4> tets);

}  // namespace pliant
