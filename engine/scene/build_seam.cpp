#include "engine/scene/build_seam.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "engine/error.hpp"
#include "engine/mesh/borders.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/polyline.hpp"

namespace pliant {
namespace {

/// An unbroken part of a border.
struct Stretch {
  std::vector<int> vertices;
  Polyline path;

  [[nodiscard]] bool is_loop() const { return vertices.front() == vertices.back(); }
};

std::vector<Stretch> stretches_in(const BodyMesh& mesh, const Region& region) {
  const double slack = region_slack * bounds_of(mesh.positions).diagonal();
  std::vector<Stretch> stretches;
  for (const std::vector<int>& vertices :
       border_stretches(mesh, [&](int vertex) { return region.holds(mesh.positions[vertex], slack); })) {
    std::vector<glm::dvec3> points(vertices.size());
    std::ranges::transform(vertices, points.begin(), [&](int vertex) { return mesh.positions[vertex]; });
    stretches.push_back({vertices, Polyline(std::move(points))});
  }
  return stretches;
}

/// Takes a fraction of one stretch's length to a fraction of the other's.
struct Match {
  const Stretch* other = nullptr;
  bool reversed = false;
  double shift = 0;  ///< Not 0 only where either is a loop.

  [[nodiscard]] double operator()(double fraction) const {
    const double shifted = (reversed ? 1 - fraction : fraction) + shift;
    return shifted > 1 ? shifted - 1 : shifted;
  }
};

/// Of all the stitches. Stitches that cross need more than the same ones uncrossed.
double thread_length(const Stretch& own, const Match& match) {
  double sum = 0;
  for (std::size_t i = 0; i < own.vertices.size(); ++i)
    sum += glm::distance(own.path.points()[i], match.other->path.point_at(match(own.path.fractions()[i])));
  return sum;
}

/// Of all the ways to lay `own` along one of `others`, the one with the shortest stitches.
Match best_match(const Stretch& own, const std::vector<Stretch>& others) {
  Match best;
  double least = std::numeric_limits<double>::infinity();
  const auto consider = [&](const Match& match) {
    const double value = thread_length(own, match);
    if (value >= least) return;
    least = value;
    best = match;
  };
  for (const Stretch& other : others) {
    for (const bool reversed : {false, true}) {
      consider({&other, reversed, 0});
      if (other.is_loop()) {
        for (const double start : other.path.fractions()) consider({&other, reversed, start});
      } else if (own.is_loop()) {
        for (const double start : own.path.fractions())
          consider({&other, reversed, reversed ? start : 1 - start});
      }
    }
  }
  return best;
}

void stitch(const Stretch& own, const Match& match, Binding& seam) {
  for (int i = own.is_loop() ? 1 : 0; i < std::ssize(own.vertices); ++i) {
    const auto [segment, along] = match.other->path.place_at(match(own.path.fractions()[i]));
    const int vertex = own.vertices[i];
    const glm::ivec2 edge(match.other->vertices[segment], match.other->vertices[segment + 1]);
    if (seam.body == seam.target && (vertex == edge.x || vertex == edge.y)) continue;  // The tip of a dart.
    seam.springs.push_back({vertex, {edge, edge}, {1 - along, along, 0, 0}});
  }
}

}  // namespace

Binding build_seam(const Model& model, int body, const SeamDescription& description) {
  Binding seam{.body = body,
               .target = model.body_called(description.to),
               .stiffness = {},
               .springs = {},
               .closing_time = description.time};
  const auto refuse = [&](std::string_view problem) {
    throw InputError(fmt::format("the seam from body '{}' to '{}' {}", model.description.bodies[body].name,
                                 description.to, problem));
  };
  const std::vector<Stretch> own = stretches_in(model.bodies[body].mesh, description.region);
  const std::vector<Stretch> others = stretches_in(model.bodies[seam.target].mesh, description.to_region);
  if (own.empty() || others.empty()) {
    refuse(fmt::format("has no edge of the border in its {}; move or widen that, in world space",
                       own.empty() ? "region" : "to_region"));
  }
  if (own.size() != others.size()) {
    refuse(
        fmt::format("has {} and {} stretches of border in its two regions; narrow them, and give each pair "
                    "its own seam",
                    own.size(), others.size()));
  }
  for (const Stretch& stretch : own) stitch(stretch, best_match(stretch, others), seam);
  if (seam.springs.empty()) refuse("joins a border to itself; put its regions on different stretches");
  return seam;
}

}  // namespace pliant
