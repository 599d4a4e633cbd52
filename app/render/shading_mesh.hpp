#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "app/render/look.hpp"
#include "engine/compute/span.hpp"
#include "engine/scene/model.hpp"

namespace pliant {

/// The surfaces of a whole scene, cut open along the creases of their rest shapes. It holds no coordinates:
/// the vertex shader fetches positions and sums each normal over a fan of triangles.
struct ShadingMesh {
  struct Vertex {
    int position = 0;  ///< Index into the scene's positions.
    int fan_begin = 0;
    int fan_end = 0;
  };
  /// Ranges of `indices`.
  struct Part {
    BodyKind kind = BodyKind::solid;
    glm::vec3 colour{0};  ///< sRGB
    Range triangles{};
    Range section{};    ///< The flat faces that a cut lays bare. They follow `triangles`.
    Range creases{};    ///< Lines along sharp and open edges.
    bool open = false;  ///< Whether the back of its surface may show, though it is not cloth.
    bool glass = false;

    [[nodiscard]] Range all_triangles() const { return {triangles.begin, section.end}; }
  };

  std::vector<Vertex> vertices;
  std::vector<glm::ivec2> fans;  ///< The positions of a triangle's other two corners, anticlockwise.
  std::vector<int> indices;      ///< Into `vertices`.
  std::vector<Part> parts;       ///< One for each body.
  int position_count = 0;        ///< The model's.
  /// They are drawn in place of their bodies' own surfaces, and their positions follow the model's. A cut
  /// shows the tets instead.
  std::vector<EmbeddedSurface::Point> embedded;
};

/// Without `embedded`, it has only simulated vertices.
ShadingMesh build_shading_mesh(const Model& model, const std::optional<Cut>& cut = std::nullopt,
                               bool embedded = true);

}  // namespace pliant
