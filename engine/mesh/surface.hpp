#pragma once

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// The most triangles that a surface may have, from a file or generated.
inline constexpr int max_triangles = 20'000'000;

/// A surface as a file has it. `faces.vertices` is empty, since nothing is simulated yet.
struct PolygonMesh {
  std::vector<glm::dvec3> positions;
  OutputSurface faces;
};

/// Joins vertices that coincide, as at UV seams, and cuts the polygons into triangles, leaving out those that
/// are repeated or have no area. The result has no tets, and its `output` has the file's vertices and faces.
/// Throws InputError if no triangle is left.
BodyMesh welded_surface(PolygonMesh polygons);

}  // namespace pliant
