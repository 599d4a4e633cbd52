#include "engine/start/parted_state.hpp"

#include <algorithm>

#include "engine/start/parted_positions.hpp"

namespace pliant {

std::vector<glm::dvec3> parted_state(const Model& model, std::span<const glm::dvec3> positions,
                                     const std::vector<bool>& settled) {
  Model moved = model;
  for (Body& body : moved.bodies)
    std::copy_n(positions.begin() + body.first_vertex, body.mesh.positions.size(),
                body.mesh.positions.begin());
  return parted_positions(moved, SelfOverlap::in_any_body, settled);
}

}  // namespace pliant
