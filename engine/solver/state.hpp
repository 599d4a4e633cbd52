#pragma once

#include <glm/vec3.hpp>
#include <vector>

namespace pliant {

/// Every body's vertices in turn: see Body::first_vertex.
struct State {
  std::vector<glm::dvec3> positions, velocities;
  /// By body: the reach of the barrier under which it has settled there, m. Zero, or none at all, if unknown.
  std::vector<float> reaches{};
};

}  // namespace pliant
