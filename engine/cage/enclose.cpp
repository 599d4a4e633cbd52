#include "engine/cage/enclose.hpp"

#include <algorithm>
#include <glm/mat3x3.hpp>

#include "engine/cage/embed.hpp"
#include "engine/geometry/self_overlap.hpp"
#include "engine/geometry/triangle_pair.hpp"
#include "engine/mesh/adjacency.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/mesh/quality.hpp"

namespace pliant {
namespace {

constexpr int rounds_of_lifting = 12;
constexpr int halvings = 3;
constexpr double least_quality = 0.25;

/// Zero within.
std::vector<glm::dvec3> outward_directions(const BodyMesh& solid) {
  std::vector<glm::dvec3> directions(solid.positions.size(), glm::dvec3(0));
  for (const glm::ivec3& triangle : solid.triangles) {
    for (int corner = 0; corner < 3; ++corner)
      directions[triangle[corner]] += glm::normalize(area_normal(solid.positions, triangle));
  }
  for (glm::dvec3& direction : directions) direction /= std::max(glm::length(direction), 1e-9);
  return directions;
}

/// A point over a face of the boundary. Its corners' lifts, times `shares`, must add up to its height.
struct Jut {
  glm::ivec3 face{0};
  glm::dvec3 shares{0};
  double height = 0;
};

std::vector<Jut> find_juts(const BodyMesh& solid, std::span<const glm::dvec3> points,
                           std::span<const glm::dvec3> directions) {
  const Lists faces_at = make_lists(std::ssize(solid.positions), [&](auto visit) {
    for (int face = 0; face < std::ssize(solid.triangles); ++face) {
      for (int corner = 0; corner < 3; ++corner) visit(solid.triangles[face][corner], face);
    }
  });
  const std::vector<EmbeddedSurface::Point> located = embed(solid, points);
  std::vector<Jut> juts;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const auto& [tet, weights] = located[index];
    if (std::min({weights.x, weights.y, weights.z, weights.w}) >= 0) continue;
    Jut jut{.height = std::numeric_limits<double>::infinity()};
    for (int corner = 0; corner < 4; ++corner) {
      for (const int face : faces_at[tet[corner]]) {
        const double height = distance_to(corners_of(solid.positions, solid.triangles[face]), points[index]);
        if (height < jut.height) jut = {solid.triangles[face], {}, height};
      }
    }
    if (!(jut.height > 0 && std::isfinite(jut.height))) continue;
    const TriangleCorners corners = corners_of(solid.positions, jut.face);
    jut.shares = nearest_weights(points[index], corners);
    const glm::dvec3 up =
        (points[index] - glm::dmat3(corners[0], corners[1], corners[2]) * jut.shares) / jut.height;
    for (int corner = 0; corner < 3; ++corner)
      jut.shares[corner] *= std::max(glm::dot(directions[jut.face[corner]], up), 0.3);
    juts.push_back(jut);
  }
  return juts;
}

/// Nearly the least that cover every jut: their heights are let in by degrees, so that neighbours share the
/// lift.
std::vector<double> find_lifts(std::span<const Jut> juts, std::size_t vertices, double most) {
  std::vector<double> lifts(vertices);
  for (int round = 1; round <= rounds_of_lifting; ++round) {
    for (const auto& [face, shares, height] : juts) {
      const double lack = height * std::min(1.0, 2.0 * round / rounds_of_lifting) -
                          glm::dot(shares, {lifts[face.x], lifts[face.y], lifts[face.z]});
      for (int corner = 0; corner < 3 && lack > 0; ++corner)
        lifts[face[corner]] =
            std::min(lifts[face[corner]] + lack * shares[corner] / glm::dot(shares, shares), most);
    }
  }
  return lifts;
}

}  // namespace

bool enclose(BodyMesh& solid, std::span<const glm::dvec3> points, double most) {
  const std::vector<glm::dvec3> start = solid.positions;
  const std::vector<glm::dvec3> directions = outward_directions(solid);
  std::vector<double> lifts = find_lifts(find_juts(solid, points, directions), start.size(), most);
  for (int round = 0;; ++round) {
    for (std::size_t vertex = 0; vertex < start.size(); ++vertex)
      solid.positions[vertex] = start[vertex] + lifts[vertex] * directions[vertex];

    std::vector<bool> too_far(start.size());
    bool meets = false;
    for_each_self_meeting(solid, [&](glm::ivec3 a, glm::ivec3 b, const glm::dvec3& /*place*/) {
      for (const int vertex : {a.x, a.y, a.z, b.x, b.y, b.z}) too_far[vertex] = true;
      meets = true;
    });
    for (const glm::ivec4& tet : solid.tets) {
      if (tet_quality(corners_of(solid.positions, tet)) >=
          std::min(least_quality, tet_quality(corners_of(start, tet))))
        continue;
      for (const int vertex : {tet.x, tet.y, tet.z, tet.w}) too_far[vertex] = true;
    }
    bool lowered = false;
    for (std::size_t vertex = 0; vertex < start.size(); ++vertex) {
      if (!too_far[vertex] || lifts[vertex] == 0) continue;
      lifts[vertex] *= round < halvings ? 0.5 : 0;
      lowered = true;
    }
    if (!lowered) return !meets;
  }
}

}  // namespace pliant
