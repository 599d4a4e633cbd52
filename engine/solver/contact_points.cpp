#include "engine/solver/contact_points.hpp"

namespace pliant {

std::vector<glm::dvec3> loaded_points(std::span<const Contact> contacts, const Layout& layout,
                                      std::span<const glm::dvec3> positions) {
  std::vector<glm::dvec3> placed = layout.rest;
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex)
    placed[layout.place[vertex]] = positions[vertex];

  const int ground = layout.vertex_count() - 1;
  std::vector<glm::dvec3> points;
  for (const Contact& contact : contacts) {
    if (contact.anchor.w <= 0) continue;
    // The weights of one side add up to 1, and those of the other to -1. The ground's vertex is nowhere near.
    glm::dvec4 sum(0);
    for (int corner = 0; corner < 4; ++corner) {
      if (contact.vertices[corner] == ground) continue;
      const double weight = std::abs(component(contact.weights, corner));
      sum += weight * glm::dvec4(placed[contact.vertices[corner]], 1);
    }
    points.push_back(glm::dvec3(sum) / sum.w);
  }
  return points;
}

}  // namespace pliant
