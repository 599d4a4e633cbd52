#include "engine/drive/succession.hpp"

#include <algorithm>

namespace pliant {

Succession::Succession(const Model& before, const Model& after) : before_(before), after_(after) {
  for (std::size_t body = 0; body < after.bodies.size(); ++body) {
    const BodyDescription& description = after.description.bodies[body];
    const int origin = before.body_called(description.name);
    const bool kept = origin < std::ssize(before.bodies) &&
                      before.description.bodies[origin].kind == description.kind &&
                      before.bodies[origin].mesh.positions == after.bodies[body].mesh.positions &&
                      before.bodies[origin].mesh.triangles == after.bodies[body].mesh.triangles;
    origins_.push_back(kept ? origin : -1);
  }
}

bool Succession::keeps_structure() const {
  if (before_.bodies.size() != after_.bodies.size() ||
      before_.description.ground_height != after_.description.ground_height)
    return false;
  for (int body = 0; body < std::ssize(origins_); ++body) {
    const BodyDescription& was = before_.description.bodies[body];
    const BodyDescription& is = after_.description.bodies[body];
    if (origins_[body] != body || was.handles != is.handles || was.bindings != is.bindings ||
        was.seams != is.seams)
      return false;
  }
  return true;
}

std::vector<glm::dvec3> Succession::carry(std::span<const glm::dvec3> positions) const {
  std::vector<glm::dvec3> carried = after_.positions();
  copy_kept(positions, carried);
  return carried;
}

State Succession::carry(const State& state) const {
  State carried{carry(state.positions), {}};
  for (std::size_t body = 0; body < origins_.size(); ++body) {
    carried.velocities.resize(carried.velocities.size() + after_.bodies[body].mesh.positions.size(),
                              after_.description.bodies[body].velocity);
    carried.reaches.push_back(origins_[body] >= 0 && !state.reaches.empty() ? state.reaches[origins_[body]]
                                                                            : 0);
  }
  copy_kept(state.velocities, carried.velocities);
  return carried;
}

std::vector<bool> Succession::settled() const {
  const std::optional<double> ground = after_.description.ground_height;
  const bool ground_rose = ground > before_.description.ground_height;
  std::vector<bool> settled(origins_.size());
  for (std::size_t body = 0; body < settled.size(); ++body)
    settled[body] = origins_[body] >= 0 && !ground_rose;
  return settled;
}

void Succession::copy_kept(std::span<const glm::dvec3> from, std::span<glm::dvec3> to) const {
  for (std::size_t body = 0; body < origins_.size(); ++body) {
    if (origins_[body] < 0) continue;
    const Body& origin = before_.bodies[origins_[body]];
    std::ranges::copy(from.subspan(origin.first_vertex, origin.mesh.positions.size()),
                      to.begin() + after_.bodies[body].first_vertex);
  }
}

}  // namespace pliant
