#include "engine/solver/cloth/facets.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "engine/compute/real.hpp"

namespace pliant {

namespace {

/// The two triangles on a side, laid flat.
struct Wings {
  double length;
  glm::dvec2 own, other;  ///< Their far corners: along the side from its middle, and away from it.

  Wings(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& own_corner,
        const glm::dvec3& other_corner)
      : length(glm::distance(from, to)) {
    constexpr double thinnest = 0.05;  // Height over base. A sliver would be all but rigid.
    const auto laid_flat = [&](const glm::dvec3& corner) {
      const glm::dvec3 arm = corner - (from + to) / 2.0;
      return glm::dvec2(glm::dot(arm, to - from) / length,
                        std::max(glm::length(glm::cross(arm, to - from)) / length, thinnest * length));
    };
    own = laid_flat(own_corner);
    other = laid_flat(other_corner);
  }

  /// Sharing the angle by area takes the slope at the side's middle to be the two planes' mean. This is the
  /// curvature that the hinge then misses, on a cylinder that curves along `direction`.
  [[nodiscard]] double bias(const glm::dvec2& normal, const glm::dvec2& direction) const {
    const double along = direction.x * normal.y - direction.y * normal.x;
    const auto slope = [&](const glm::dvec2& corner, double sign) {
      return sign * along * along * (corner.x * corner.x - length * length / 4) / (2 * corner.y) +
             along * glm::dot(direction, normal) * corner.x;
    };
    return 2 / own.y * (other.y * slope(own, 1) + own.y * slope(other, -1)) / (own.y + other.y);
  }
};

/// The part of the hinges' bias that is made good. With none, irregular meshes are a tenth too stiff. All of
/// it would fit a quadratic to the six vertices, which leaves some meshes a third too soft, and can be
/// singular.
glm::dmat3 damped(const glm::dmat3& bias) {
  const double size =
      std::sqrt(glm::dot(bias[0], bias[0]) + glm::dot(bias[1], bias[1]) + glm::dot(bias[2], bias[2]));
  return bias * std::min(0.2, 0.5 / size);
}

std::vector<bool> held_triangles(const Model& model, int body) {
  const BodyMesh& mesh = model.bodies[body].mesh;
  std::vector<bool> held(mesh.positions.size());
  for (const Handle& handle : model.handles) {
    if (handle.body != body || !glm::all(handle.description.axes)) continue;
    for (const int vertex : handle.vertices) held[vertex] = true;
  }
  std::vector<bool> triangles;
  for (const glm::ivec3& t : mesh.triangles) triangles.push_back(held[t.x] && held[t.y] && held[t.z]);
  return triangles;
}

}  // namespace

std::vector<Facet> facets_of(const Model& model, int body) {
  const Body& cloth = model.bodies[body];
  const std::vector<bool> held = held_triangles(model, body);
  std::vector<Facet> facets;
  std::vector<std::array<int, 4>> sides;  // Its ends in order, the triangle, and the corner that it faces.
  for (int index = 0; index < std::ssize(cloth.mesh.triangles); ++index) {
    const glm::ivec3 t = cloth.mesh.triangles[index];
    facets.push_back({{t.x, t.y, t.z, t.x, t.x, t.x}, cloth.warps[index]});
    for (int corner = 0; corner < 3; ++corner) {
      const auto [low, high] = std::minmax(t[(corner + 1) % 3], t[(corner + 2) % 3]);
      sides.push_back({low, high, index, corner});
    }
  }
  std::ranges::sort(sides);
  const auto face = [&](const std::array<int, 4>& own, const std::array<int, 4>& other) {
    if (held[own[2]]) return;
    facets[own[2]].vertices[3 + own[3]] = facets[other[2]].vertices[other[3]];
    facets[own[2]].clamped[own[3]] = held[other[2]];
  };
  for (std::size_t side = 1; side < sides.size(); ++side) {
    if (sides[side][0] != sides[side - 1][0] || sides[side][1] != sides[side - 1][1]) continue;
    face(sides[side], sides[side - 1]);
    face(sides[side - 1], sides[side]);
  }
  return facets;
}

FacetShape::FacetShape(const Facet& facet, std::span<const glm::dvec3> rest) {
  std::array<glm::dvec3, 6> x{};
  for (int i = 0; i < 6; ++i) x[i] = rest[facet.vertices[i]] - rest[facet.vertices[0]];
  const glm::dvec3 normal = glm::normalize(glm::cross(x[1], x[2]));
  const glm::dvec3 weft = glm::normalize(glm::cross(normal, facet.warp));
  const glm::dmat3 to_frame = glm::transpose(glm::dmat3(glm::cross(weft, normal), weft, normal));
  for (glm::dvec3& point : x) point = to_frame * point;
  area = glm::cross(x[1], x[2]).z / 2;

  std::array<glm::dvec2, 3> normals{};
  for (int corner = 0; corner < 3; ++corner) {
    const glm::dvec3 side = x[(corner + 2) % 3] - x[(corner + 1) % 3];
    gradients[corner] = glm::dvec2(-side.y, side.x) / (2 * area);
    normals[corner] = glm::normalize(gradients[corner]);
  }
  glm::dmat3 coupling(1);
  glm::dmat3 bias(0);
  for (int side = 0; side < 3; ++side) {
    for (int other = 0; other < 3; ++other)
      coupling[other][side] = square(glm::dot(normals[side], normals[other]));
    if (facet.vertices[3 + side] == facet.vertices[0]) continue;
    const Wings wings(x[(side + 1) % 3], x[(side + 2) % 3], x[side], x[3 + side]);
    hinges[side] = {2 / (wings.other.y * (wings.own.y + (facet.clamped[side] ? 0 : wings.other.y))),
                    x[3 + side]};
    if (facet.clamped[side]) continue;
    for (int other = 0; other < 3; ++other) bias[other][side] = wings.bias(normals[side], normals[other]);
  }

  const glm::dmat3 correction = glm::inverse(glm::dmat3(1) - damped(bias));
  coupling = glm::transpose(correction) * coupling * correction;
  for (int side = 0; side < 3; ++side) {
    const int a = (side + 1) % 3;
    const int b = (side + 2) % 3;
    hinges[side].weight *= std::sqrt(coupling[side][side]);
    overlaps[side] = coupling[a][b] / std::sqrt(coupling[a][a] * coupling[b][b]);
  }
}

double FacetShape::stretch_entry(const FabricDescription& fabric, int a, int b) const {
  return area * glm::dot(gradients[a] * gradients[b], glm::dvec2(fabric.warp, fabric.weft));
}

std::array<std::array<double, 6>, 6> FacetShape::bending_matrix(double rigidity) const {
  std::array<glm::dvec3, 6> stencils{};  // What each vertex adds to the three hinges.
  for (int hinge = 0; hinge < 3; ++hinge) {
    const auto [weight, place] = hinges[hinge];
    for (int corner = 0; corner < 3; ++corner) {
      stencils[corner][hinge] =
          -weight * ((corner == 0 ? 1 : 0) + glm::dot(gradients[corner], glm::dvec2(place)));
    }
    stencils[3 + hinge][hinge] = weight;
  }
  const glm::dmat3 coupling(1, overlaps.z, overlaps.y, overlaps.z, 1, overlaps.x, overlaps.y, overlaps.x, 1);
  std::array<std::array<double, 6>, 6> matrix{};
  for (int a = 0; a < 6; ++a) {
    for (int b = 0; b < 6; ++b)
      matrix[a][b] = rigidity * area * glm::dot(stencils[a], coupling * stencils[b]);
  }
  return matrix;
}

Weave weave_of(const FabricDescription& fabric, double size) {
  Weave weave{static_cast<float>(fabric.shear), static_cast<float>(fabric.warp - fabric.shear),
              static_cast<float>(fabric.weft - fabric.shear), 1, 0};
  if (!fabric.strain_limit) return weave;
  // The last fifth of the limit takes up twenty times the cloth's hanging weight on Earth, or more. A stiffer
  // limit would leave the iterations behind, and hold worse.
  const double slack = *fabric.strain_limit / 5;
  weave.onset = static_cast<float>(*fabric.strain_limit - slack);
  weave.limit = static_cast<float>(
      std::max(20 * fabric.density * 9.81 * size / slack, 4 * std::max(fabric.warp, fabric.weft)));
  return weave;
}

}  // namespace pliant
