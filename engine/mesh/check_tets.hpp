#pragma once

#include <functional>
#include <string_view>

#include "engine/mesh/tet_mesh.hpp"

// What a file's tets must be, to be simulated as they are.
namespace pliant {

/// Whether it is flat but for rounding.
bool has_no_volume(const TetCorners& corners);

/// How a file's tets are told apart in messages.
struct TetLabels {
  std::string_view phrase;                                                       ///< As "on line".
  std::vector<long> numbers;                                                     ///< By tet.
  std::function<void(long number, const std::string& cause_and_remedy)> refuse;  ///< It throws.
};

/// Refuses positive tets unless each face has at most one on each side.
void check_faces(std::span<const glm::ivec4> tets, const TetLabels& labels);

}  // namespace pliant
