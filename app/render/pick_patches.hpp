#pragma once

#include "app/render/pick.hpp"
#include "app/render/shading_mesh.hpp"

namespace pliant {

/// A scene's triangles, in small groups of neighbours at rest. A ray is tested against the groups' boxes
/// first. There is no tree above them: fitting the boxes to a new frame costs more than testing them all.
class PickPatches {
 public:
  struct Box {
    Float4 low, high;
  };

  PickPatches(const Model& model, const ShadingMesh& mesh);

  /// Around each patch.
  [[nodiscard]] std::vector<Box> fit_boxes(std::span<const Float4> positions) const;
  /// Where `ray` first enters a solid or meets either side of another body; glass only failing that.
  [[nodiscard]] std::optional<SurfacePoint> pick(const Ray& ray, std::span<const Float4> positions,
                                                 std::span<const Box> boxes) const;

 private:
  struct Patch {
    int body;
    BodyKind kind;
    bool glass;
    Range triangles, vertices;
  };

  /// Halves these triangles until they are few enough for a patch.
  void split(int body, const ShadingMesh::Part& part, Range triangles, std::span<const glm::dvec3> rest);

  std::vector<Patch> patches_;
  std::vector<glm::ivec3> triangles_;  ///< Indices into the scene's positions.
  std::vector<int> vertices_;          ///< Likewise; each once in a patch.
};

}  // namespace pliant
