#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace pliant {

/// The surface that is written out: a file's own vertex order, polygons and UVs, or a shape's boundary.
struct OutputSurface {
  struct Corner {
    int vertex = 0;  ///< Index into `vertices`.
    int uv = -1;     ///< Index into `uvs`, or -1.
  };
  std::vector<int> vertices;  ///< For each written vertex, the simulated vertex that it follows.
  std::vector<glm::dvec2> uvs;
  std::vector<Corner> corners;
  std::vector<int> face_sizes;  ///< Faces take their corners in turn.
};

/// What is simulated. Every vertex belongs to a tet or, in cloth or a collider, to a triangle.
struct BodyMesh {
  std::vector<glm::dvec3> positions;
  std::vector<glm::ivec4> tets;       ///< Positive volume. Only a solid has any.
  std::vector<glm::ivec3> triangles;  ///< A solid's boundary, anticlockwise from outside.
  OutputSurface output;
};

}  // namespace pliant
