#include "engine/mesh/fill/fill_surface.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "engine/mesh/compact.hpp"

#include "engine/mesh/fill/tetgen.hpp"
#include "engine/mesh/improve.hpp"
#include "engine/mesh/quality.hpp"

namespace pliant {
namespace {

/// TetGen bounds the largest tet, so the count is met by trial, until |ln(count / aim)| is this small.
constexpr double allowed_miss = 0.08;
constexpr int most_trials = 8;
constexpr double largest_over_mean_volume = 2;

/// A point adds three tets or more, so refining gives up at a point for each tet allowed. But this many cost
/// no time.
constexpr double cheap_points = 5000;

/// The surface is split if triangles this many times as long as a tet cover this share of it.
constexpr double long_triangle = 2;
constexpr double long_share = 0.2;

/// Counts the crossings of a ray whose direction is aligned with nothing that a modeller would make.
bool is_inside(const BodyMesh& surface, const glm::dvec3& point) {
  const glm::dvec3 ray(0.5377168291, 0.7140951637, 0.4483926517);
  bool inside = false;
  for (const glm::ivec3& triangle : surface.triangles) {
    const glm::dvec3 a = surface.positions[triangle.x] - point;
    const glm::dvec3 b = surface.positions[triangle.y] - point;
    const glm::dvec3 c = surface.positions[triangle.z] - point;
    const double facing = glm::dot(glm::cross(a, b), c);
    const auto passes = [&](const glm::dvec3& from, const glm::dvec3& to) {
      return facing * glm::dot(glm::cross(from, to), ray) > 0;
    };
    if (passes(a, b) && passes(b, c) && passes(c, a)) inside = !inside;
  }
  return inside;
}

struct Interior {
  double volume = 0;
  std::vector<glm::dvec3> cavities;
};

/// TetGen fills cavities like everything else, so each region is judged at the middle of its largest tet.
Interior survey(const BodyMesh& surface, const TetgenResult& plain) {
  struct Region {
    double volume = 0;
    TetCorners largest{};
  };
  std::map<int, Region> regions;
  for (std::size_t tet = 0; tet < plain.regions.size(); ++tet) {
    const TetCorners corners = corners_of(plain.mesh.positions, plain.mesh.tets[tet]);
    Region& region = regions[plain.regions[tet]];
    region.volume += signed_volume(corners);
    if (signed_volume(corners) > signed_volume(region.largest)) region.largest = corners;
  }
  Interior interior;
  for (const auto& [label, region] : regions) {
    if (is_inside(surface, centroid(region.largest))) {
      interior.volume += region.volume;
    } else {
      interior.cavities.push_back(centroid(region.largest));
    }
  }
  return interior;
}

/// Splitting multiplies the tets of a fine surface, but a coarse one cannot be refined without it.
bool is_coarse(const BodyMesh& surface, double tet_volume) {
  const double tet_edge = std::cbrt(6 * std::numbers::sqrt2 * tet_volume);
  double area = 0;
  double long_area = 0;
  for (const glm::ivec3& triangle : surface.triangles) {
    const glm::dvec3 u = surface.positions[triangle.y] - surface.positions[triangle.x];
    const glm::dvec3 v = surface.positions[triangle.z] - surface.positions[triangle.x];
    const double share = glm::length(glm::cross(u, v));
    area += share;
    if (std::max({glm::length(u), glm::length(v), glm::distance(u, v)}) > long_triangle * tet_edge)
      long_area += share;
  }
  return long_area > long_share * area;
}

/// A tet may be flat only by TetGen's rounding, but it would stop the solver.
bool is_usable(const TetMesh& mesh) {
  constexpr double least_quality = 1e-9;
  return std::ranges::all_of(mesh.tets, [&](glm::ivec4 tet) {
    return tet_quality(corners_of(mesh.positions, tet)) > least_quality;
  });
}

/// Scales the bound by each trial's error until two trials bracket the aim, and then bisects.
std::optional<TetMesh> fill_towards(const BodyMesh& surface, TetgenRequest request, double tets,
                                    const Progress& progress) {
  std::optional<TetMesh> best;
  double best_miss = std::numeric_limits<double>::infinity();
  double too_tight = 0;
  double too_loose = 0;
  for (int trial = 0; trial < most_trials && best_miss > allowed_miss; ++trial) {
    std::optional<TetgenResult> result = run_tetgen(surface, request);
    progress.reach(0.9 - 0.7 / (trial + 2));  // Each trial is likelier to be the last.
    if (!result) break;
    const double ratio = static_cast<double>(result->mesh.tets.size()) / tets;
    const double miss = std::abs(std::log(ratio));
    double& bound = *request.largest_volume;
    (ratio > 1 ? too_tight : too_loose) = bound;
    const bool bracketed = too_tight > 0 && too_loose > 0;
    bound = bracketed ? std::sqrt(too_tight * too_loose) : bound * ratio * std::sqrt(ratio);

    // Where the surface sets the count, a looser bound saves few tets and makes their sizes uneven.
    if (too_loose == 0 && miss > std::max(best_miss - allowed_miss, 2 * allowed_miss)) break;
    if (miss >= best_miss) continue;
    best = std::move(result->mesh);
    best_miss = miss;
    if (std::ssize(best->positions) - std::ssize(surface.positions) >= *request.most_points) break;
  }
  return best;
}

}  // namespace

std::optional<TetMesh> fill_surface(const BodyMesh& surface, double tets, double most,
                                    const Progress& progress) {
  const std::optional<TetgenResult> plain =
      run_tetgen(surface, {.largest_volume = {}, .cavities = {}, .stop = progress.stop});
  progress.reach(0.2);
  if (!plain) return std::nullopt;
  const Interior interior = survey(surface, *plain);

  const double mean_volume = interior.volume / tets;
  std::optional<TetMesh> mesh = fill_towards(surface,
                                             {.refine = true,
                                              .split_surface = is_coarse(surface, mean_volume),
                                              .largest_volume = largest_over_mean_volume * mean_volume,
                                              .most_points = static_cast<int>(std::max(most, cheap_points)),
                                              .cavities = interior.cavities,
                                              .stop = progress.stop},
                                             tets, progress);
  if (!mesh || static_cast<double>(mesh->tets.size()) > most) return mesh;
  improve_tets(*mesh);
  if (!is_usable(*mesh)) return std::nullopt;

  const std::vector<int> new_index = drop_unused_vertices(mesh->positions, mesh->tets);
  const int last = static_cast<int>(surface.positions.size()) - 1;
  if (new_index[last] != last) return std::nullopt;
  return mesh;
}

}  // namespace pliant
