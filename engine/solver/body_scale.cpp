#include "engine/solver/body_scale.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "engine/material/slopes.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/mesh/tet_mesh.hpp"
#include "engine/quantile.hpp"
#include "engine/solver/solid_material.hpp"

namespace pliant {
namespace {

Lumped zeros(const Body& body) {
  return {std::vector<double>(body.mesh.positions.size()), std::vector<double>(body.mesh.positions.size())};
}

}  // namespace

Lumped lump_solid(const Body& body, const MaterialDescription& material) {
  const BodyMesh& mesh = body.mesh;
  const SolidMaterial solid(material);
  const double modulus = (4.0 * solid.lame.mu + solid.linear_lambda()) / 3;
  Lumped lumped = zeros(body);
  const double density = material.density * mesh.embedded.share;
  lumped.volume = body.mass / density;
  for (std::size_t index = 0; index < mesh.tets.size(); ++index) {
    const glm::ivec4 tet = mesh.tets[index];
    const TetCorners x = corners_of(mesh.positions, tet);
    const double volume = signed_volume(x);
    for (int corner = 0; corner < 4; ++corner) {
      const auto [a, b, c] = tet_faces[corner];
      const glm::dvec3 gradient = glm::cross(x[b] - x[a], x[c] - x[a]) / (6 * volume);
      lumped.mass[tet[corner]] += density * volume / 4;
      lumped.stiffness[tet[corner]] +=
          body.stiffening_of(index) * modulus * volume * glm::dot(gradient, gradient);
    }
  }
  return lumped;
}

Lumped lump_cloth(const Body& body, std::span<const Facet> facets, const FabricDescription& fabric) {
  Lumped lumped = zeros(body);
  for (const Facet& facet : facets) {
    const FacetShape shape(facet, body.mesh.positions);
    for (int corner = 0; corner < 3; ++corner) {
      lumped.mass[facet.vertices[corner]] += fabric.density * shape.area / 3;
      lumped.stiffness[facet.vertices[corner]] += shape.stretch_entry(fabric, corner, corner);
    }
  }
  return lumped;
}

BodyScale scale_of(const Body& body, const Lumped& lumped) {
  const BodyMesh& mesh = body.mesh;
  BodyScale scale{.diagonal = bounds_of(mesh.positions).diagonal(), .edge = mean_surface_edge(mesh)};
  for (const glm::ivec3& triangle : mesh.triangles) {
    scale.area += glm::length(area_normal(mesh.positions, triangle)) / 2;
    for (int corner = 0; corner < 3; ++corner) {
      const double edge =
          glm::distance(mesh.positions[triangle[corner]], mesh.positions[triangle[(corner + 1) % 3]]);
      scale.longest_edge = std::max(scale.longest_edge, edge);
    }
  }
  if (lumped.mass.empty()) return scale;
  scale.thickness = 2 * lumped.volume / scale.area;
  scale.mass = body.mass;
  scale.vertex_mass = median(lumped.mass);
  scale.vertex_stiffness = median(lumped.stiffness);
  return scale;
}

}  // namespace pliant
