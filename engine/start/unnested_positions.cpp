#include "engine/start/unnested_positions.hpp"

#include <algorithm>

#include "engine/geometry/enclosure.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/mesh/tet_mesh.hpp"

namespace pliant {
namespace {

/// The share of a solid's volume, roughly, that is inside a closed surface once the solid has been shifted.
double share_inside(const BodyMesh& solid, const glm::dvec3& shift, TriangleTree& surface) {
  constexpr std::size_t samples = 64;
  constexpr std::size_t stride = 2654435761;  // A prime, so that the samples do not follow a grid's rows.
  double inside = 0;
  double total = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const TetCorners tet = corners_of(solid.positions, solid.tets[i * stride % solid.tets.size()]);
    total += signed_volume(tet);
    if (encloses(surface, centroid(tet) + shift)) inside += signed_volume(tet);
  }
  return inside / total;
}

/// Downwards comes last, and not at all over a ground.
glm::dvec3 way_out(const BodyMesh& solid, glm::dvec3 shift, TriangleTree& surface, bool ground) {
  constexpr double shallow_share = 0.2;
  const glm::dvec3 directions[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}};
  const double step = bounds_of(solid.positions).diagonal() / 32;
  for (double distance = step;; distance = std::max(distance + step, 1.02 * distance)) {
    for (const glm::dvec3& direction : std::span(directions).first(ground ? 5 : 6)) {
      if (share_inside(solid, shift + distance * direction, surface) < shallow_share)
        return distance * direction;
    }
  }
}

bool is_attached(const Model& model, int body) {
  return std::ranges::any_of(model.handles, [&](const Handle& handle) { return handle.body == body; }) ||
         std::ranges::any_of(model.bindings, [&](const Binding& binding) {
           return binding.body == body || binding.target == body;
         });
}

}  // namespace

bool has_inside(const Model& model, const BodyMesh& body) {
  if (!body.tets.empty()) return true;
  TriangleTree surface(body.positions, body.triangles);
  return is_closed(body) && std::ranges::none_of(model.bodies, [&](const Body& other) {
           return !other.mesh.tets.empty() && share_inside(other.mesh, glm::dvec3(0), surface) > 0.95;
         });
}

std::optional<std::vector<glm::dvec3>> unnested_positions(const Model& model) {
  const auto count = static_cast<int>(model.bodies.size());
  std::vector<TriangleTree> surfaces;
  std::vector<bool> filled;
  for (const Body& body : model.bodies) {
    surfaces.emplace_back(body.mesh.positions, body.mesh.triangles);
    filled.push_back(has_inside(model, body.mesh));
  }

  std::vector<glm::dvec3> shifts(count, glm::dvec3(0));
  for (int inner = count - 1; inner >= 0; --inner) {
    const BodyMesh& solid = model.bodies[inner].mesh;
    if (solid.tets.empty() || is_attached(model, inner)) continue;
    for (int outer = 0; outer < count; ++outer) {
      const glm::dvec3 shift = shifts[inner] - shifts[outer];
      const Bounds moved{surfaces[inner].bounds().min + shift, surfaces[inner].bounds().max + shift};
      if (outer == inner || !filled[outer] || !within_reach(moved, surfaces[outer].bounds(), 0)) continue;
      if (share_inside(solid, shift, surfaces[outer]) < 0.5) continue;
      shifts[inner] += way_out(solid, shift, surfaces[outer], model.description.ground_height.has_value());
    }
  }
  if (std::ranges::count(shifts, glm::dvec3(0)) == count) return std::nullopt;

  std::vector<glm::dvec3> positions;
  for (int body = 0; body < count; ++body) {
    for (const glm::dvec3& point : model.bodies[body].mesh.positions)
      positions.push_back(point + shifts[body]);
  }
  return positions;
}

}  // namespace pliant
