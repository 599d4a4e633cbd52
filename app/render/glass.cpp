#include "app/render/glass.hpp"

#include <algorithm>
#include <cmath>

#include "engine/cage/surface_tree.hpp"
#include "engine/mesh/edges.hpp"
#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

/// Volume over area to the power of 1.5, which no pose changes. A ball has 0.09, a person 0.03, and a bowl or
/// a plate 0.01.
constexpr double least_bulk = 0.02;
/// The length of the open edges, over the root of the area. Eye sockets come to 0.2, and a dome's rim to 2.5.
constexpr double longest_opening = 1;

bool is_bulky(const BodyMesh& mesh) {
  const std::vector<glm::dvec3>& points = mesh.positions;
  double area = 0;
  for (const glm::ivec3& triangle : mesh.triangles) area += glm::length(area_normal(points, triangle)) / 2;
  double opening = 0;
  for_each_edge(mesh.triangles, [&](std::span<const HalfEdge> sides) {
    if (sides.size() == 1) opening += glm::distance(points[sides[0].from], points[sides[0].to]);
  });
  return opening < longest_opening * std::sqrt(area) &&
         std::abs(wound_volume(mesh)) > least_bulk * std::pow(area, 1.5);
}

bool encloses_a_soft_body(const Model& model, const BodyMesh& mesh) {
  const SurfaceTree surface(mesh.positions, mesh.triangles);
  return std::ranges::any_of(model.bodies, [&](const Body& other) {
    return other.is_soft() && std::abs(surface.winding(other.mesh.positions.front())) > 0.5;
  });
}

}  // namespace

bool is_glass(const Model& model, int body) {
  if (model.bodies[body].is_soft()) return false;
  const BodyMesh& mesh = model.bodies[body].mesh;
  return !std::holds_alternative<MeshFile>(model.description.bodies[body].shape) || !is_bulky(mesh) ||
         encloses_a_soft_body(model, mesh);
}

}  // namespace pliant
