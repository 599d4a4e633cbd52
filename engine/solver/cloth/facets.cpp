#include "engine/solver/cloth/facets.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "engine/compute/real.hpp"

namespace pliant {

std::vector<Facet> facets_of(const Body& cloth) {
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
    facets[own[2]].vertices[3 + own[3]] = facets[other[2]].vertices[other[3]];
  };
  for (std::size_t side = 1; side < sides.size(); ++side) {
    if (sides[side][0] != sides[side - 1][0] || sides[side][1] != sides[side - 1][1]) continue;
    face(sides[side], sides[side - 1]);
    face(sides[side - 1], sides[side]);
  }
  return facets;
}

FacetShape::FacetShape(const Facet& facet, std::span<const glm::dvec3> rest) {
  constexpr double thinnest_neighbour = 0.05;  // Height over base. A sliver would be all but rigid.
  std::array<glm::dvec3, 6> x{};
  for (int i = 0; i < 6; ++i) x[i] = rest[facet.vertices[i]] - rest[facet.vertices[0]];
  const glm::dvec3 normal = glm::normalize(glm::cross(x[1], x[2]));
  const glm::dvec3 weft = glm::normalize(glm::cross(normal, facet.warp));
  const glm::dmat3 to_frame = glm::transpose(glm::dmat3(glm::cross(weft, normal), weft, normal));
  for (glm::dvec3& point : x) point = to_frame * point;
  area = glm::cross(x[1], x[2]).z / 2;

  for (int corner = 0; corner < 3; ++corner) {
    const glm::dvec3& from = x[(corner + 1) % 3];
    const glm::dvec3 side = x[(corner + 2) % 3] - from;
    gradients[corner] = glm::dvec2(-side.y, side.x) / (2 * area);
    if (facet.vertices[3 + corner] == facet.vertices[0]) continue;
    const double length2 = glm::dot(side, side);
    const double other =
        std::max(glm::length(glm::cross(side, x[3 + corner] - from)), thinnest_neighbour * length2) / 2;
    hinges[corner] = {length2 / (2 * other * (area + other)), x[3 + corner]};
  }
  for (int corner = 0; corner < 3; ++corner) {
    overlaps[corner] = square(
        glm::dot(glm::normalize(gradients[(corner + 1) % 3]), glm::normalize(gradients[(corner + 2) % 3])));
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
