#include "engine/cage/thickened_solid.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <unordered_set>

#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

/// Any ball this large holds a point of the lattice, whose deepest holes are √5/4 of its spacing from one.
constexpr double radius_by_spacing = 0.6;

/// A sample is on a thick part if a ball of nearly that radius fits within this many radii. A cube's corner
/// needs √3.
constexpr double most_retreat = 2;
constexpr double snug_fit = 0.85;
constexpr int pushes = 5;

}  // namespace

ThickenedSolid::ThickenedSolid(const BodyMesh& surface, const SurfaceTree& tree, double spacing)
    : tree_(tree), radius_(radius_by_spacing * spacing) {
  const std::vector<Sample> samples = sample(surface);
  std::vector<std::optional<glm::dvec3>> centres(samples.size());
  tbb::parallel_for(std::size_t{0}, samples.size(),
                    [&](std::size_t index) { centres[index] = ball_for(samples[index]); });
  for (const std::optional<glm::dvec3>& centre : centres) {
    for (int corner = 0; corner < 8 && centre; ++corner) {
      const glm::dvec3 side = 2.0 * glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0;
      balls_[cell_of(*centre + radius_ * side, 2 * radius_)].push_back(*centre);
    }
  }
}

bool ThickenedSolid::contains(const glm::dvec3& point) const {
  const auto near = balls_.find(cell_of(point, 2 * radius_));
  const auto reaches = [&](const glm::dvec3& centre) {
    return glm::dot(centre - point, centre - point) < radius_ * radius_;
  };
  return (near != balls_.end() && std::ranges::any_of(near->second, reaches)) || is_enclosed(point);
}

std::uint64_t ThickenedSolid::cell_of(const glm::dvec3& point, double size) const {
  const glm::vec<3, std::uint64_t> cell((point - tree_.bounds().min) / size + 16.0);
  return cell.x << 42 | cell.y << 21 | cell.z;
}

/// One in each small cell that the surface meets. A triangle is covered by rows along its longest side, so
/// that a sliver takes no more than its length needs.
std::vector<ThickenedSolid::Sample> ThickenedSolid::sample(const BodyMesh& surface) const {
  const double gap = 0.6 * radius_;
  std::vector<Sample> samples;
  std::unordered_set<std::uint64_t> taken;
  for (const glm::ivec3& triangle : surface.triangles) {
    auto [a, b, c] = corners_of(surface.positions, triangle);
    if (glm::distance(b, c) > glm::distance(a, b)) std::swap(a, c);
    if (glm::distance(a, c) > glm::distance(a, b)) std::swap(b, c);
    const glm::dvec3 normal = area_normal(surface.positions, triangle);
    const int rows = 1 + static_cast<int>(glm::length(normal) / glm::distance(a, b) / gap);
    for (int row = 0; row < rows; ++row) {
      const glm::dvec3 from = glm::mix(a, c, (row + 0.5) / rows);
      const glm::dvec3 to = glm::mix(b, c, (row + 0.5) / rows);
      const int count = 1 + static_cast<int>(glm::distance(from, to) / gap);
      for (int item = 0; item < count; ++item) {
        const glm::dvec3 point = glm::mix(from, to, (item + 0.5) / count);
        if (taken.insert(cell_of(point, gap)).second) samples.push_back({point, glm::normalize(normal)});
      }
    }
  }
  return samples;
}

/// The nearest triangle tells, unless it is buried, as where parts overlap. Then rays in 26 directions do.
glm::dvec3 ThickenedSolid::clearance(const glm::dvec3& point) const {
  const glm::dvec3 away = point - tree_.nearest(point).point;
  if (glm::length(away) >= radius_ || !is_enclosed(point - 1.02 * away)) return away;
  glm::dvec3 least(radius_, 0, 0);
  for (int ray = 0; ray < 27; ++ray) {
    const glm::ivec3 step = glm::ivec3(ray % 3, ray / 3 % 3, ray / 9) - 1;
    if (step == glm::ivec3(0)) continue;
    glm::dvec3 reach = glm::length(least) * glm::normalize(glm::dvec3(step));
    while (glm::length(reach) > radius_ / 10 && !is_enclosed(point - reach)) reach = 0.85 * (least = reach);
  }
  return least;
}

/// Empty where a ball fits behind the sample. Otherwise the deepest place that was found, so that a plate
/// grows evenly on both sides.
std::optional<glm::dvec3> ThickenedSolid::ball_for(const Sample& sample) const {
  glm::dvec3 deepest = sample.point;
  double most_depth = 0;
  glm::dvec3 centre = sample.point;
  glm::dvec3 push = -radius_ * sample.normal;
  for (int attempt = 0; attempt < 2 * pushes && glm::length(push) > radius_ / 20; ++attempt) {
    const glm::dvec3 tried = centre + push;
    if (glm::distance(tried, sample.point) > most_retreat * radius_ || !is_enclosed(tried)) {
      push /= 2;
      continue;
    }
    centre = tried;
    const glm::dvec3 away = clearance(centre);
    const double depth = glm::length(away);
    if (depth >= snug_fit * radius_) return std::nullopt;
    if (depth == 0) break;
    if (depth > most_depth && glm::distance(centre, sample.point) < radius_) {
      most_depth = depth;
      deepest = centre;
    }
    push = (radius_ / depth - 1) * away;
  }
  return deepest;
}

}  // namespace pliant
