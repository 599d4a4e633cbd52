#pragma once

#include <vector>

#include "engine/rig/rig.hpp"

namespace pliant {

struct Influence {
  int joint = 0;
  float weight = 0;  ///< Positive. Only its share of a vertex's total counts.
};

/// By vertex, which has at least one.
using SkinWeights = std::vector<std::vector<Influence>>;

/// What a file says of how its surface moves.
struct Character {
  Rig rig;
  SkinWeights weights;  ///< For the file's vertices.
};

}  // namespace pliant
