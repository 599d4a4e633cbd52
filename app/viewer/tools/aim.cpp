#include "app/viewer/tools/aim.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "engine/drive/patch.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/place.hpp"

namespace pliant {
namespace {

/// A body's sides at rest, along its own axes, the shortest first.
glm::dvec3 sorted_sides(const Model& model, int body) {
  const glm::dmat3 unrotate = rotation_matrix(-model.description.bodies[body].rotate);
  Bounds bounds;
  for (const glm::dvec3& point : model.bodies[body].mesh.positions) bounds.include(unrotate * point);
  const glm::dvec3 size = bounds.max - bounds.min;
  std::array sides{size.x, size.y, size.z};
  std::ranges::sort(sides);
  return {sides[0], sides[1], sides[2]};
}

double width_of(const glm::dvec3& sides) { return std::hypot(sides.x, sides.y); }

bool is_bar(const glm::dvec3& sides) { return sides.z > 2 * width_of(sides); }

/// The diagonal, or as little as half of it for a solid that fills under an eighth of its box. Such a one is
/// mostly limbs.
double size_for_patches(const Model& model, int body, const glm::dvec3& sides) {
  if (model.bodies[body].mesh.tets.empty() || is_bar(sides)) return glm::length(sides);
  const double volume = model.bodies[body].mass / model.description.bodies[body].material.density;
  const double filled = volume / (sides.x * sides.y * sides.z);
  return glm::length(sides) * std::clamp(std::pow(8 * filled, 2), 0.5, 1.0);
}

struct Mean {
  glm::dvec3 sum{0};
  double count = 0;

  void include(const glm::dvec3& point) {
    sum += point;
    ++count;
  }
  [[nodiscard]] glm::dvec3 value_or(const glm::dvec3& otherwise) const {
    return count > 0 ? sum / count : otherwise;
  }
};

glm::dvec3 middle_of_patch(std::span<const glm::dvec3> positions, const glm::dvec3& centre, double radius) {
  Mean patch;
  for (const glm::dvec3& point : positions) {
    if (glm::distance(point, centre) <= radius) patch.include(point);
  }
  return patch.value_or(centre);
}

/// The middle of the end of a bar that is furthest from a point.
glm::dvec3 far_end(std::span<const glm::dvec3> positions, const glm::dvec3& from, double radius) {
  const auto distance = [&](const glm::dvec3& point) { return glm::distance(point, from); };
  return middle_of_patch(positions, std::ranges::max(positions, {}, distance), radius);
}

}  // namespace

double grab_radius(const Model& model, int body) {
  return 0.1 * size_for_patches(model, body, sorted_sides(model, body));
}

double clamp_radius(const Model& model, int body) {
  const glm::dvec3 sides = sorted_sides(model, body);
  return is_bar(sides) ? std::max(1.1 * width_of(sides), 0.05 * sides.z)
                       : 0.15 * size_for_patches(model, body, sides);
}

std::optional<glm::dvec3> twist_axis(const Model& model, const Marks& marks,
                                     std::span<const glm::dvec3> positions, const Grab& grab) {
  Mean held;
  const auto include_held = [&](const auto& holder) {
    if (holder.body != grab.body) return;
    for (const int vertex : holder.vertices) {
      if (glm::distance(positions[vertex], grab.point) > grab.radius) held.include(positions[vertex]);
    }
  };
  std::ranges::for_each(marks.pins, include_held);
  std::ranges::for_each(model.handles, include_held);

  const glm::dvec3 centre = middle_of_patch(positions, grab.point, std::numeric_limits<double>::infinity());
  Mean patch;
  for (const int vertex : patch_vertices(model.bodies[grab.body].mesh, positions, grab.point, grab.radius))
    patch.include(positions[vertex]);
  const glm::dvec3 way = patch.value_or(grab.point) - held.value_or(centre);
  if (glm::length(way) > grab.radius / 2) return glm::normalize(way);
  if (!is_bar(sorted_sides(model, grab.body))) return std::nullopt;
  const double radius = clamp_radius(model, grab.body);
  const glm::dvec3 end = far_end(positions, grab.point, radius);
  const glm::dvec3 length = end - far_end(positions, end, radius);
  return glm::length(length) > 0 ? std::optional(glm::normalize(length)) : std::nullopt;
}

double ball_radius(const Model& model, const Marks& marks) {
  Bounds bounds;
  for (int body = 0; body < std::ssize(model.bodies) - marks.balls; ++body) {
    if (!model.bodies[body].is_soft()) continue;
    for (const glm::dvec3& point : model.bodies[body].mesh.positions) bounds.include(point);
  }
  return 0.1 * bounds.diagonal();
}

glm::dvec3 backdrop_point(const Camera& camera, glm::dvec2 pixel, std::optional<double> ground_height) {
  const Ray ray = camera.ray_through(pixel);
  const double depth = ground_height ? (*ground_height - ray.origin.y) / ray.direction.y : 0;
  return camera.point_at(pixel, depth > 0 && depth < 3 * camera.distance() ? depth : camera.distance());
}

Throw aim_ball(const Camera& camera, glm::dvec3 target, double radius, const Settings& settings,
               std::optional<double> ground_height) {
  const glm::dvec2 low_in_view(camera.pixel_of(camera.focus()).x, 0.85 * camera.viewport().size.y);
  glm::dvec3 from = camera.point_at(low_in_view, 0.45 * camera.depth_of(target));
  if (ground_height) {
    from.y = std::max(from.y, *ground_height + 2 * radius);
    target.y = std::max(target.y, *ground_height + radius);
  }
  // With this flight time, the arc rises by a tenth of its length. Without gravity it is as quick.
  const double pull = std::max(glm::length(settings.gravity), glm::length(Settings().gravity));
  const double seconds = std::max(std::sqrt(0.8 * glm::distance(from, target) / pull), settings.time_step);
  // Implicit Euler falls g·t·(t + h) / 2, with steps of h.
  const double step = settings.substep();
  return {from, (target - from) / seconds - settings.gravity * (seconds + step) / 2.0, radius};
}

}  // namespace pliant
