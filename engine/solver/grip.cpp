#include "engine/solver/grip.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>
#include <stdexcept>

#include "engine/solver/vertices.hpp"

namespace pliant {

Grip make_grip(const Model& model, const Layout& layout, std::span<const glm::dvec3> positions,
               const Grab& grab, std::vector<Float4>& springs) {
  if (grab.body < 0 || !layout.is_soft(grab.body))
    throw std::invalid_argument("a collider cannot be grabbed");
  const Body& body = model.bodies[grab.body];
  const BodyScale& scale = layout.bodies[grab.body].scale;
  const auto own = positions.subspan(body.first_vertex, body.mesh.positions.size());
  const auto distance = [&](const glm::dvec3& position) { return glm::distance(position, grab.point); };
  const double nearest = distance(std::ranges::min(own, {}, distance));
  const double radius = std::max(grab.radius, nearest + scale.edge / 2);

  Grip grip;
  springs.assign(layout.soft_vertices(), {0, 0, 0, 0});
  double total = 0;
  for (int vertex = 0; vertex < std::ssize(own); ++vertex) {
    const int place = layout.place[body.first_vertex + vertex];
    const double falloff = std::max(1 - std::pow(distance(own[vertex]) / radius, 2), 0.0);
    springs[place] = to_float4(own[vertex] - grab.point, layout.masses[place] * falloff * falloff);
    total += springs[place].w;
  }
  for (Float4& spring : springs) spring.w = static_cast<float>(spring.w / total);

  // A patch of cloth is as strong as a solid that is this thick for its width.
  constexpr double cloth_thickness = 4;
  const BodyDescription& description = model.description.bodies[grab.body];
  const double young =
      body.is_cloth() ? description.fabric.shear / (cloth_thickness * radius) : description.material.young;
  constexpr double quickest_swing = 0.1;  // Seconds in which the mouse may move a body by its own size.
  grip.body = grab.body;
  grip.mass = body.mass;
  grip.stiffness = 4 * young * radius;
  grip.most_force = body.mass * scale.diagonal / (quickest_swing * quickest_swing) +
                    std::numbers::pi * radius * radius * young;
  return grip;
}

}  // namespace pliant
