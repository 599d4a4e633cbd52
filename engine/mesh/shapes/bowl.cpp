// A disc is wrapped onto a hemisphere, ring by ring, and swept along the radius.
#include <numbers>

#include "engine/mesh/shapes/disc.hpp"
#include "engine/mesh/shapes/shapes.hpp"

namespace pliant {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;
constexpr double fewest_rings = 3;

/// Each ring has an even number of points, so that the bowl is centred in its bounding box.
std::vector<int> bowl_ring_sizes(double radius, double spacing) {
  const double rings = std::round(quarter_turn * radius / spacing);
  std::vector<int> sizes;
  for (int ring = 1; ring <= rings; ++ring) {
    sizes.push_back(2 * static_cast<int>(std::lround(2 * rings * std::sin(quarter_turn * ring / rings))));
  }
  return sizes;
}

}  // namespace

TetMesh generate_bowl(const BowlShape& bowl, double tets) {
  const auto layers = [&](double spacing) { return scaled_cells(bowl.thickness / spacing, 1); };
  const double spacing = spacing_for(tets, quarter_turn * bowl.radius / fewest_rings, [&](double trial) {
    return tets_per_prism * disc_triangle_count(bowl_ring_sizes(bowl.radius, trial)) * layers(trial);
  });
  return sweep_disc(make_disc(bowl_ring_sizes(bowl.radius, spacing)), static_cast<int>(layers(spacing)),
                    [&](PolarPoint point, double height) {
                      const double radius = bowl.radius - height * bowl.thickness;
                      const double from_bottom = quarter_turn * point.radius;
                      const double reach = radius * std::sin(from_bottom);
                      return glm::dvec3(reach * std::cos(point.angle),
                                        bowl.radius / 2 - radius * std::cos(from_bottom),
                                        reach * std::sin(point.angle));
                    });
}

}  // namespace pliant
