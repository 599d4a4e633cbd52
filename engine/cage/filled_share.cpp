#include "engine/cage/filled_share.hpp"

#include <algorithm>
#include <cmath>
#include <glm/mat4x3.hpp>
#include <random>

#include "engine/cage/surface_tree.hpp"
#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

constexpr int volume_samples = 100'000;
/// Of a body's volume, the most that its edges are taken to jut out of the cage.
constexpr double most_jut = 0.15;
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
  double filled = 0;
  double excess = 0;  // What the winding number counts beyond once.
  for (const glm::ivec4& tet : cage.tets) {
    const TetCorners corners = corners_of(cage.positions, tet);
    const double volume = signed_volume(corners);
    whole += volume;
    for (int sample = 0; sample < samples; ++sample) {
      const double winding = std::round(tree.winding(random_point_in(corners, random)));
      if (winding == 0) continue;
      filled += volume / samples;
      excess += (winding - 1) * volume / samples;
    }
  }
  // The winding number's integral is exact however thin the body is, so samples only correct it. Under many
  // layers that would leave mostly their error, so the result is held near the volume that they found filled.
  double within = wound_volume(surface);
  if (excess != 0) within = std::clamp(within - excess, (1 - most_jut) * filled, (1 + most_jut) * filled);
  const double share = within / whole;
  return share > least_share ? share : 1;
}

}  // namespace pliant
