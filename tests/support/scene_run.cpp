#include "tests/support/scene_run.hpp"

#include <glm/geometric.hpp>

#include "engine/mesh/tet_mesh.hpp"
#include "engine/scene/load_scene.hpp"
#include "tests/support/intersection_oracle.hpp"

namespace pliant::test {

SceneRun::SceneRun(std::string_view text, const std::vector<std::string>& overrides)
    : SceneRun(parse_scene(text, "test.toml", overrides)) {}

SceneRun::SceneRun(SceneDescription description, std::shared_ptr<Device> device)
    : simulation(std::make_shared<const Model>(build_model(std::move(description))), std::move(device)) {}

const StepReport& SceneRun::step(int frames) {
  for (int frame = 0; frame < frames && !failed_; ++frame) {
    reports.push_back(simulation.step());
    if (!simulation.settings().contact.enabled || simulation.settings().solver == SolverKind::pbng) continue;
    if (const auto fault = find_intersection(model(), simulation.positions())) {
      ADD_FAILURE() << "frame " << reports.size() << ": " << *fault;
      failed_ = true;
    }
  }
  return reports.back();
}

std::vector<glm::dvec3> SceneRun::positions(int body) const {
  const std::vector<glm::dvec3> all = simulation.positions();
  const auto first = all.begin() + model().bodies[body].first_vertex;
  return {first, first + std::ssize(model().bodies[body].mesh.positions)};
}

glm::dvec3 SceneRun::weigh(int body, const std::vector<glm::dvec3>& values) const {
  const Body& own = model().bodies[body];
  glm::dvec3 sum(0);
  for (const glm::ivec4& tet : own.mesh.tets) {
    const double mass = model().description.bodies[body].material.density *
                        signed_volume(corners_of(own.mesh.positions, tet));
    for (int corner = 0; corner < 4; ++corner) sum += mass / 4 * values[own.first_vertex + tet[corner]];
  }
  for (std::size_t index = 0; index < own.warps.size(); ++index) {
    const glm::ivec3 t = own.mesh.triangles[index];
    const std::vector<glm::dvec3>& x = own.mesh.positions;
    const double mass = model().description.bodies[body].fabric.density *
                        glm::length(glm::cross(x[t.y] - x[t.x], x[t.z] - x[t.x])) / 2;
    for (int corner = 0; corner < 3; ++corner) sum += mass / 3 * values[own.first_vertex + t[corner]];
  }
  return sum;
}

glm::dvec3 SceneRun::centre_of_mass(int body) const {
  return weigh(body, simulation.positions()) / model().bodies[body].mass;
}

glm::dvec3 SceneRun::momentum(int body) const { return weigh(body, simulation.velocities()); }

double SceneRun::largest_stretch(int body) const {
  const BodyMesh& mesh = model().bodies[body].mesh;
  const std::vector<glm::dvec3> now = positions(body);
  double largest = 0;
  for (const glm::ivec3& t : mesh.triangles) {
    for (const auto& [a, b] : {std::pair(t.x, t.y), std::pair(t.y, t.z), std::pair(t.z, t.x)})
      largest = std::max(
          largest, glm::distance(now[a], now[b]) / glm::distance(mesh.positions[a], mesh.positions[b]) - 1);
  }
  return largest;
}

double largest_distance(const std::vector<glm::dvec3>& a, const std::vector<glm::dvec3>& b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double distance = glm::distance(a[i], b.at(i));
    if (std::isnan(distance)) return distance;
    largest = std::max(largest, distance);
  }
  return largest;
}

}  // namespace pliant::test
