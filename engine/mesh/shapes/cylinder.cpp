#include <numbers>

#include "engine/mesh/shapes/disc.hpp"
#include "engine/mesh/shapes/shapes.hpp"

namespace pliant {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr double fewest_sides = 6;

/// Layers may be this much thinner or thicker than the section's triangles are wide, to meet the aim.
constexpr double layer_latitude = 1.5;

/// The rim has an even number of sides, so that the section is centred in its bounding box.
std::vector<int> ring_sizes(double radius, double spacing) {
  const double sides = std::max(fewest_sides, 2 * std::round(full_turn * radius / spacing / 2));
  const double rings = scaled_cells(sides / fewest_sides, 1);
  std::vector<int> sizes;
  for (int ring = 1; ring <= rings; ++ring)
    sizes.push_back(static_cast<int>(std::lround(sides * ring / rings)));
  return sizes;
}

/// A cross-section, in fractions of the length from the middle and of the radius at the middle.
struct Section {
  double height = 0;
  double radius = 1;
};

/// The radius is cos²θ + taper·sin²θ at the height θ/π. Layers keep their proportions if they are evenly
/// spaced in ∫dθ/radius = atan(√taper·tan θ)/√taper, of which `level` is the fraction, from 0 to 1.
Section section_at(double level, double taper) {
  if (taper == 1) return {level - 0.5, 1};  // Free of the rounding below.
  const double even = std::numbers::pi * (level - 0.5);
  const double theta = std::atan2(std::sin(even), std::sqrt(taper) * std::cos(even));
  return {theta / std::numbers::pi, std::lerp(1.0, taper, std::sin(theta) * std::sin(theta))};
}

struct StrandPlan {
  std::vector<int> rings;
  int layers = 0;
};

StrandPlan plan_strand(const CylinderShape& cylinder, double all_tets) {
  check_tet_count(all_tets);
  const double tets = all_tets / cylinder.strands;
  const double radius = cylinder.radius;
  // A plain cylinder of this length has as many layers: see section_at.
  const double plain_length = cylinder.length / std::sqrt(cylinder.taper);
  const auto layer_tets = [&](double spacing) {
    return tets_per_prism * disc_triangle_count(ring_sizes(radius, spacing));
  };
  const double spacing = spacing_for(tets, full_turn * radius / fewest_sides, [&](double trial) {
    return layer_tets(trial) * scaled_cells(plain_length / trial, 1);
  });
  const double even_layers = plain_length / spacing;
  const double layers = scaled_cells(
      std::clamp(tets / layer_tets(spacing), even_layers / layer_latitude, even_layers * layer_latitude), 1);
  check_tet_count(cylinder.strands * layers * layer_tets(spacing));
  return {ring_sizes(radius, spacing), static_cast<int>(layers)};
}

TetMesh generate_strand(const CylinderShape& cylinder, const StrandPlan& plan) {
  return sweep_disc(make_disc(plan.rings), plan.layers, [&](PolarPoint point, double level) {
    const Section section = section_at(level, cylinder.taper);
    const double reach = cylinder.radius * section.radius * point.radius;
    return glm::dvec3(reach * std::cos(point.angle), section.height * cylinder.length,
                      reach * std::sin(point.angle));
  });
}

}  // namespace

double count_cylinder_tets(const CylinderShape& cylinder, double tets) {
  const StrandPlan plan = plan_strand(cylinder, tets);
  return tets_per_prism * disc_triangle_count(plan.rings) * plan.layers * cylinder.strands;
}

TetMesh generate_cylinder(const CylinderShape& cylinder, double tets) {
  TetMesh strand = generate_strand(cylinder, plan_strand(cylinder, tets));
  if (cylinder.strands == 1) return strand;

  TetMesh bundle;
  for (int index = 0; index < cylinder.strands; ++index) {
    const double angle = full_turn * (index + 0.5) / cylinder.strands;
    const glm::dvec3 centre = cylinder.spread * glm::dvec3(std::cos(angle), 0, std::sin(angle));
    const int first = static_cast<int>(bundle.positions.size());
    for (const glm::dvec3& point : strand.positions) bundle.positions.push_back(centre + point);
    for (const glm::ivec4& tet : strand.tets) bundle.tets.push_back(tet + first);
  }
  return bundle;
}

}  // namespace pliant
