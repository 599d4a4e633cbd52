#pragma once

#include <glm/vec3.hpp>

namespace pliant {

/// A spring from a soft vertex to a point in space.
struct Pull {
  int vertex = 0;  ///< In the order of the model.
  glm::dvec3 target{0};
  double weight = 0;   ///< Its stiffness times the squared time step, kg.
  double longest = 0;  ///< m. Stretched further, it pulls no harder.
};

}  // namespace pliant
