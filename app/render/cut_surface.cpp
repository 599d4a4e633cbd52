#include "app/render/cut_surface.hpp"

#include "engine/mesh/bounds.hpp"
#include "engine/mesh/sorted_faces.hpp"
#include "engine/mesh/tet_mesh.hpp"

namespace pliant {
namespace {

/// The middle of a solid's box may miss its bulk, as when it has a long tail.
double plane_of(const BodyMesh& solid, const Cut& cut) {
  glm::dvec3 moment(0);
  double volume = 0;
  for (const glm::ivec4& tet : solid.tets) {
    const TetCorners corners = corners_of(solid.positions, tet);
    moment += signed_volume(corners) * centroid(corners);
    volume += signed_volume(corners);
  }
  const Bounds bounds = bounds_of(solid.positions);
  const glm::dvec3 end = cut.fraction < 0.5 ? bounds.min : bounds.max;
  return glm::mix(moment / volume, end, std::abs(2 * cut.fraction - 1))[cut.axis];
}

}  // namespace

CutSurface cut_surface(const BodyMesh& solid, const Cut& cut) {
  const double plane = plane_of(solid, cut);
  std::vector<bool> kept;
  for (const glm::ivec4& tet : solid.tets)
    kept.push_back((centroid(corners_of(solid.positions, tet))[cut.axis] > plane) == cut.flipped);

  CutSurface surface;
  const auto add_if_kept = [&](std::vector<glm::ivec3>& triangles, const TetFace& face) {
    const auto [a, b, c] = face.vertices;
    if (kept[face.tet]) triangles.push_back(face.reversed ? glm::ivec3(a, c, b) : glm::ivec3(a, b, c));
  };
  const std::vector<TetFace> faces = sorted_faces(solid.tets);
  for (auto face = faces.begin(); face != faces.end(); ++face) {
    const auto twin = face + 1;
    if (twin == faces.end() || twin->vertices != face->vertices) {
      add_if_kept(surface.skin, *face);
      continue;
    }
    if (kept[face->tet] != kept[twin->tet]) add_if_kept(surface.section, kept[face->tet] ? *face : *twin);
    face = twin;
  }
  return surface;
}

}  // namespace pliant
