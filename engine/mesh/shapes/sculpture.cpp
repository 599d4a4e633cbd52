#include "engine/mesh/shapes/sculpture.hpp"

#include <algorithm>
#include <cmath>

#include "engine/mesh/improve.hpp"
#include "engine/mesh/shapes/stuffing.hpp"

namespace pliant {
namespace {

/// A first guess: a lattice of this spacing gives about `reference_tets`.
constexpr double reference_spacing = 0.05;
constexpr double reference_tets = 10'000;

/// With fewer tets the limbs would lose their shape.
constexpr double fewest_tets = 2000;

/// No capsule's radius is below this many lattice cells, so that limbs thicken where they would break up.
constexpr double thinnest_radius = 0.65;

double smooth_min(double a, double b, double width) {
  const double overlap = std::max(width - std::abs(a - b), 0.0) / width;
  return std::min(a, b) - overlap * overlap * width / 4;
}

/// The nearest of the capsule's spheres lies beyond the point's foot on the axis, towards the thicker end.
double distance_to(const Capsule& capsule, const glm::dvec3& point, double least_radius) {
  const double length = glm::distance(capsule.from, capsule.to);
  const glm::dvec3 axis = (capsule.to - capsule.from) / length;
  const double taper = (capsule.to_radius - capsule.from_radius) / length;
  const double foot = glm::dot(point - capsule.from, axis);
  const double off_axis = glm::distance(point, capsule.from + foot * axis);
  const double along = std::clamp(foot + off_axis * taper / std::sqrt(1 - taper * taper), 0.0, length);
  return glm::distance(point, capsule.from + along * axis) -
         std::max(capsule.from_radius + along * taper, least_radius);
}

struct SculptureField {
  Sculpture sculpture;
  double spacing = 0;

  double operator()(glm::dvec3 point) const {
    if (sculpture.mirrored) point.x = std::abs(point.x);
    double distance = 1;
    for (const Capsule& capsule : sculpture.capsules) {
      distance = smooth_min(distance, distance_to(capsule, point, thinnest_radius * spacing), capsule.blend);
    }
    return -smooth_min(-distance, point.y, 0.02);  // A flat base.
  }

  /// Newton's method along the gradient.
  [[nodiscard]] glm::dvec3 project(glm::dvec3 point) const {
    const double step = 1e-4 * spacing;
    for (int iteration = 0; iteration < 2; ++iteration) {
      const double distance = (*this)(point);
      glm::dvec3 gradient;
      for (int axis = 0; axis < 3; ++axis) {
        glm::dvec3 beside = point;
        beside[axis] += step;
        gradient[axis] = ((*this)(beside)-distance) / step;
      }
      point -= gradient * (distance / glm::dot(gradient, gradient));
    }
    return point;
  }
};

}  // namespace

TetMesh sculpt(const Sculpture& sculpture, double height, double tets) {
  check_tet_count(tets);
  const double aim = std::max(tets, fewest_tets);
  const Bounds& extent = sculpture.extent;
  SculptureField field{sculpture, reference_spacing * std::cbrt(reference_tets / aim)};
  const auto trial_count = static_cast<double>(stuff_isosurface(field, extent, field.spacing).tets.size());
  field.spacing *= std::cbrt(trial_count / aim);

  TetMesh mesh = stuff_isosurface(field, extent, field.spacing);
  improve_tets(mesh, [&](const glm::dvec3& point) { return field.project(point); });

  const Bounds bounds = bounds_of(mesh.positions);
  const double scale = height / (bounds.max.y - bounds.min.y);
  for (glm::dvec3& point : mesh.positions) point = (point - bounds.centre()) * scale;
  return mesh;
}

}  // namespace pliant
