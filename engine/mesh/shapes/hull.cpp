#include <numbers>

#include "engine/mesh/shapes/grid.hpp"
#include "engine/mesh/shapes/shapes.hpp"

namespace pliant {
namespace {

/// Cells along the hull for each cell across it, or from its keel to its deck.
constexpr int slenderness = 4;

/// From a unit cube about the origin to a hull that fills it. Stem and keel keep some breadth, so that no tet
/// is flat.
glm::dvec3 hull_point(const glm::dvec3& in_cube) {
  const double forward = 2 * in_cube.x;
  const double height = in_cube.y + 0.5;
  const double plan = 1 - (forward > 0 ? 0.9 : 0.4) * std::pow(std::abs(forward), 2.5);
  const double section = 0.25 + 0.75 * std::sin(std::numbers::pi / 2 * height);
  const double rake = 0.8 + 0.2 * height;
  const double sheer = 0.75 + 0.25 * forward * forward;
  return {in_cube.x * rake, height * sheer - 0.5, in_cube.z * plan * section};
}

}  // namespace

TetMesh generate_hull(const HullShape& hull, double tets) {
  check_tet_count(tets);
  const int across =
      std::max(2, static_cast<int>(std::round(std::cbrt(tets / (tets_per_grid_cell * slenderness)))));
  TetMesh mesh = generate_box({.cells = {slenderness * across, across, across}}, 1);
  for (glm::dvec3& point : mesh.positions) point = hull.size * hull_point(point);
  return mesh;
}

}  // namespace pliant
