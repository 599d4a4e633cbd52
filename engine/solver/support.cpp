#include "engine/solver/support.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.hpp"
#include "engine/solver/islands.hpp"

namespace pliant {

namespace {

/// The solids that are free along some axis that is not `unloaded`, counting only the handles that `counts`.
PerBody<int> unheld_bodies(const Model& model, glm::bvec3 unloaded, std::span<const unsigned> links,
                           std::span<const int> pulled, bool (*counts)(const Handle&)) {
  const auto count = static_cast<int>(model.bodies.size());
  const auto is_solid = [&](int body) { return body < count && !model.bodies[body].mesh.tets.empty(); };
  const PerBody<int> island = find_islands(links, count + 1, is_solid);
  PerBody<glm::bvec3> held(count + 1, unloaded);
  for (const Handle& handle : model.handles) {
    if (counts(handle)) held[island[handle.body]] = held[island[handle.body]] || handle.description.axes;
  }
  for_each_link(links, count + 1, [&](int solid, int other) {
    if (!is_solid(other)) held[island[solid]] = glm::bvec3(true);
  });
  for (const int body : pulled) held[island[body]] = glm::bvec3(true);

  PerBody<int> bodies;
  for (int body = 0; body < count; ++body) {
    if (is_solid(body) && !glm::all(held[island[body]])) bodies.push_back(body);
  }
  return bodies;
}

}  // namespace

PerBody<int> unsupported_bodies(const Model& model, const glm::dvec3& gravity,
                                std::span<const unsigned> links, std::span<const int> pulled) {
  return unheld_bodies(model, glm::equal(gravity, glm::dvec3(0)), links, pulled,
                       [](const Handle& /*any*/) { return true; });
}

PerBody<int> clamped_bodies(const Model& model, std::span<const unsigned> bound) {
  const auto is_clamp = [](const Handle& handle) { return glm::all(handle.description.axes); };
  const PerBody<int> loose = unheld_bodies(model, glm::bvec3(false), bound, {}, is_clamp);
  PerBody<int> clamped;
  for (int body = 0; body < std::ssize(model.bodies); ++body) {
    if (!std::ranges::binary_search(loose, body)) clamped.push_back(body);
  }
  return clamped;
}

void check_equilibrium_exists(const Model& model, const Settings& settings) {
  if (!settings.quasistatic) return;
  const auto count = static_cast<int>(model.bodies.size());
  std::vector<unsigned> links = binding_links(model);
  const bool can_land = model.description.ground_height && settings.gravity.y < 0;
  for (int solid = 0; solid < count && settings.contact.enabled; ++solid) {
    if (model.bodies[solid].mesh.tets.empty()) continue;
    for (int other = 0; other < count + (can_land ? 1 : 0); ++other) add_link(links, count + 1, solid, other);
    break;
  }
  PerBody<int> characters;  // Their bones hold them up, from the first clip or pose on.
  for (int body = 0; body < count; ++body) {
    if (model.bodies[body].rig) characters.push_back(body);
  }
  const PerBody<int> bodies = unsupported_bodies(model, settings.gravity, links, characters);
  if (bodies.empty()) return;
  throw InputError(describe_unsupported(model, bodies) +
                   "; give it a handle, a binding or something to rest on, or set quasistatic = false");
}

std::string describe_unsupported(const Model& model, std::span<const int> bodies) {
  const std::string others = bodies.size() > 1 ? fmt::format(" (and {} more)", bodies.size() - 1) : "";
  return fmt::format("nothing holds body '{}'{} up against gravity, so it has no equilibrium",
                     model.description.bodies[bodies.front()].name, others);
}

}  // namespace pliant
