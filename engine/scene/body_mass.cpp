#include "engine/scene/body_mass.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/error.hpp"
#include "engine/geometry/overlap_error.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/mesh/tet_mesh.hpp"

namespace pliant {
namespace {

double checked_volume(const BodyMesh& mesh) {
  double total = 0;
  for (const glm::ivec4& tet : mesh.tets) {
    const double volume = signed_volume(corners_of(mesh.positions, tet));
    if (volume <= 0 || !std::isnormal(volume)) {
      throw InputError(
          "its tets have no usable volume; check its size and scale, or move it nearer the origin");
    }
    total += volume;
  }
  return total;
}

/// Contact keeps surfaces some roundings of their longest edge apart, and would prise a thinner triangle
/// open.
void check_no_slivers(const BodyMesh& cloth) {
  constexpr double thinnest = 1e-4;  // Height over longest side.
  for (const glm::ivec3& t : cloth.triangles) {
    const glm::dvec3& a = cloth.positions[t.x];
    const glm::dvec3 u = cloth.positions[t.y] - a;
    const glm::dvec3 v = cloth.positions[t.z] - a;
    const double ratio = glm::length(area_normal(cloth.positions, t)) /
                         std::max({glm::dot(u, u), glm::dot(v, v), glm::dot(u - v, u - v)});
    if (ratio >= thinnest) continue;
    const glm::dvec3 centre = a + (u + v) / 3.0;
    throw InputError(
        fmt::format("the triangle at {} is over {:g} times as long as it is wide; merge or "
                    "move its vertices",
                    place_text(centre), 1 / thinnest));
  }
}

double checked_area(const BodyMesh& mesh) {
  double total = 0;
  for (const glm::ivec3& triangle : mesh.triangles) {
    const double area = glm::length(area_normal(mesh.positions, triangle)) / 2;
    if (!std::isnormal(area)) {
      throw InputError(
          "its triangles have no usable area; check its size and scale, or move it nearer the origin");
    }
    total += area;
  }
  check_no_slivers(mesh);
  return total;
}

}  // namespace

double checked_mass(const BodyMesh& mesh, const BodyDescription& description) {
  return description.kind == BodyKind::cloth
             ? description.fabric.density * checked_area(mesh)
             : description.material.density * mesh.embedded.share * checked_volume(mesh);
}

}  // namespace pliant
