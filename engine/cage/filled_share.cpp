#include "engine/cage/filled_share.hpp"

#include <cmath>
#include <glm/mat4x3.hpp>
#include <random>

#include "engine/cage/surface_tree.hpp"
#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

constexpr int volume_samples = 100'000;
/// Beyond the error of SurfaceTree::winding().
constexpr double winding_slack = 0.25;
/// Anything less is the rounding of a sheet with two sides.
constexpr double least_share = 1e-6;

/// Every place in the tet is as likely.
glm::dvec3 random_point_in(const TetCorners& corners, std::mt19937& random) {
  std::exponential_distribution<double> draw;
  const glm::dvec4 weights{draw(random), draw(random), draw(random), draw(random)};
  return glm::dmat4x3(corners[0], corners[1], corners[2], corners[3]) * weights /
         (weights.x + weights.y + weights.z + weights.w);
}

}  // namespace

double filled_share(const BodyMesh& surface, const TetMesh& cage) {
  if (!is_closed(surface)) return 1;
  const SurfaceTree tree(surface.positions, surface.triangles);
  const int samples = 1 + volume_samples / static_cast<int>(cage.tets.size());
  std::mt19937 random;  // With its fixed seed, so that every run gives the same mass.
  double whole = 0;
  double sampled = 0;
  bool winds_once = true;
  for (const glm::ivec4& tet : cage.tets) {
    const TetCorners corners = corners_of(cage.positions, tet);
    const double volume = signed_volume(corners);
    whole += volume;
    for (int sample = 0; sample < samples; ++sample) {
      const double winding = tree.winding(random_point_in(corners, random));
      if (std::abs(winding) > 0.5) sampled += volume / samples;
      winds_once &= std::abs(winding) < winding_slack || std::abs(winding - 1) < winding_slack;
    }
  }
  // The integral of the winding number is exact however thin the body is, but counts an overlap twice.
  const double share = (winds_once ? wound_volume(surface) : sampled) / whole;
  return share > least_share ? share : 1;
}

}  // namespace pliant
