#include "engine/drive/grip.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "engine/drive/patch.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/mesh/place.hpp"

namespace pliant {
namespace {

/// A firm grip's stiffness and strength, over those of a soft one.
constexpr double firmness = 32;

/// A patch of cloth is as strong as a solid that is this thick for its width.
constexpr double cloth_thickness = 4;

constexpr double quickest_swing = 0.1;  // Seconds in which the mouse may move a body by its own size.

}  // namespace

Grip::Grip(const Model& model, std::span<const glm::dvec3> positions, const Grab& grab) : taken(grab) {
  const Body& body = model.bodies[grab.body];
  const auto own = positions.subspan(body.first_vertex, body.mesh.positions.size());
  const auto distance = [&](const glm::dvec3& position) { return glm::distance(position, grab.point); };
  nearest = nearest_vertex(own, grab.point);
  offset = grab.point - own[nearest];
  // A single vertex could not be turned.
  taken.radius =
      std::max(grab.radius, glm::length(offset) + mean_surface_edge(body.mesh) * (grab.firm ? 1.25 : 0.5));
  diagonal = bounds_of(body.mesh.positions).diagonal();

  const std::vector<double> sizes = vertex_sizes(body.mesh);
  double total = 0;
  for (const int vertex : patch_vertices(body.mesh, own, grab.point, taken.radius)) {
    const double falloff = 1 - std::pow(distance(own[vertex]) / taken.radius, grab.firm ? 8 : 2);
    springs.push_back({vertex, own[vertex], sizes[vertex] * falloff * falloff});
    total += springs.back().share;
  }
  for (Spring& spring : springs) centre += (spring.share /= total) * spring.arm;
  for (Spring& spring : springs) spring.arm -= centre;
}

void Grip::add_pulls(const Model& model, double time_step, std::vector<Pull>& pulls) const {
  const Body& body = model.bodies[taken.body];
  const BodyDescription& description = model.description.bodies[taken.body];
  const double radius = std::min(taken.radius, diagonal);
  const double young = body.is_cloth() ? description.fabric.shear / (cloth_thickness * radius)
                                       : body.mesh.embedded.share * description.material.young;
  const double h2 = time_step * time_step;
  const double weight = body.mass / 4 + h2 * 4 * young * radius;
  const double most_force =
      body.mass * diagonal / (quickest_swing * quickest_swing) + std::numbers::pi * radius * radius * young;

  const glm::dmat3 rotation = rotation_matrix(turn);
  for (const Spring& spring : springs) {
    pulls.push_back({body.first_vertex + spring.vertex, centre + move + rotation * spring.arm,
                     (taken.firm ? firmness : 1) * spring.share * weight, most_force * h2 / weight});
  }
}

double Grip::turning_lag(const Model& model, std::span<const glm::dvec3> positions) const {
  const auto own = positions.subspan(model.bodies[taken.body].first_vertex);
  const glm::dmat3 rotation = rotation_matrix(turn);
  glm::dvec3 middle(0);
  for (const Spring& spring : springs) middle += spring.share * own[spring.vertex];
  double miss = 0;
  double spread = 0;
  for (const Spring& spring : springs) {
    const glm::dvec3 error = own[spring.vertex] - middle - rotation * spring.arm;
    miss += spring.share * glm::dot(error, error);
    spread += spring.share * glm::dot(spring.arm, spring.arm);
  }
  return spread > 0 ? std::sqrt(miss / spread) : 0;
}

}  // namespace pliant
