#include "engine/mesh/body_mesh.hpp"

namespace pliant {

std::vector<glm::dvec3> output_positions(const BodyMesh& mesh, std::span<const glm::dvec3> body_positions) {
  const auto position_of = [&](int vertex) { return body_positions[vertex]; };
  std::vector<glm::dvec3> positions;
  positions.reserve(mesh.output.vertices.size());
  for (const int vertex : mesh.output.vertices)
    positions.push_back(mesh.embedded.points.empty() ? position_of(vertex)
                                                     : mesh.embedded.points[vertex].among(position_of));
  return positions;
}

}  // namespace pliant
