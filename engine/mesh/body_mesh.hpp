#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace pliant {

struct Character;

/// The surface that is written out: a file's own vertex order, polygons and UVs, or a shape's boundary.
struct OutputSurface {
  struct Corner {
    int vertex = 0;  ///< Index into `vertices`.
    int uv = -1;     ///< Index into `uvs`, or -1.
  };
  /// For each written vertex, the simulated vertex that it follows or, if the body has any, the embedded
  /// point.
  std::vector<int> vertices;
  std::vector<glm::dvec2> uvs;
  std::vector<Corner> corners;
  std::vector<int> face_sizes;                   ///< Faces take their corners in turn.
  std::shared_ptr<const Character> character{};  ///< Null unless the file animates these vertices.
};

/// A surface that is not simulated, but carried along by the tets about it.
struct EmbeddedSurface {
  struct Point {
    glm::ivec4 tet{0};
    glm::dvec4 weights{0};  ///< They add up to one. Some are a little negative for a point outside.

    template <class Position>
    [[nodiscard]] glm::dvec3 among(const Position& position_of) const {
      const glm::dvec3 first = position_of(tet.x);
      return first + (weights.y * (position_of(tet.y) - first) + weights.z * (position_of(tet.z) - first) +
                      weights.w * (position_of(tet.w) - first));
    }
  };
  std::vector<Point> points;
  std::vector<glm::ivec3> triangles;
  /// The volume within a closed surface, over that of the tets; else 1. It scales their mass and stiffness.
  double share = 1;
};

/// What is simulated. Every vertex belongs to a tet or, in cloth or a collider, to a triangle.
struct BodyMesh {
  std::vector<glm::dvec3> positions;
  std::vector<glm::ivec4> tets;       ///< Positive volume. Only a solid has any.
  std::vector<glm::ivec3> triangles;  ///< A solid's boundary, anticlockwise from outside.
  OutputSurface output;
  EmbeddedSurface embedded{};  ///< Empty unless the tets were built round a file's surface.
  std::vector<std::string>
      notes{};  ///< What had to be repaired, each a clause such as "left out 2 repeated faces".
};

/// Where the vertices of `mesh.output` are. `body_positions` starts at the body's first vertex.
std::vector<glm::dvec3> output_positions(const BodyMesh& mesh, std::span<const glm::dvec3> body_positions);

}  // namespace pliant
