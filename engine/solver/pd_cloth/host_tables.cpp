#include "engine/solver/pd_cloth/host_tables.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace pliant {

std::vector<VertexStiffness> vertex_stiffnesses(const Model& model, const Layout& layout) {
  std::vector<VertexStiffness> stiffnesses;
  for (int family = 0; family < std::ssize(layout.families); ++family) {
    const int end = layout.vertices_of(layout.families[family]).end;
    for (auto vertex = std::ssize(stiffnesses); vertex < end; ++vertex) {
      const double damping = model.description.bodies[layout.body_of[vertex]].damping;
      stiffnesses.push_back({layout.stiffnesses[vertex], static_cast<float>(damping), family});
    }
  }
  return stiffnesses;
}

std::vector<float> rest_pressures(const Model& model) {
  std::vector<float> pressures;
  for (const BodyDescription& body : model.description.bodies)
    pressures.push_back(static_cast<float>(body.pressure));
  return pressures;
}

Wind wind_at(const AirSettings& air, const glm::dvec3& origin) {
  // Waves of one to three metres that share no period and no direction. Each blows across its own.
  const glm::dvec3 wave_numbers[Wind::waves] = {
      {0.27, 0.11, -0.19}, {-0.33, 0.43, 0.29}, {0.71, -0.23, 0.61}};
  Wind wind{static_cast<float>(air.density), to_float4(air.wind), {}, {}};
  for (int wave = 0; wave < Wind::waves; ++wave) {
    const glm::dvec3 number = wave_numbers[wave];
    const glm::dvec3 across = glm::normalize(glm::cross(number, wave_numbers[(wave + 1) % Wind::waves]));
    wind.wave_numbers[wave] = to_float4(number, glm::fract(glm::dot(number, origin)));
    wind.amplitudes[wave] = to_float4(air.gusts * glm::length(air.wind) * across);
  }
  return wind;
}

}  // namespace pliant
