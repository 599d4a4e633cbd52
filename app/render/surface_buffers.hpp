#pragma once

#include "app/render/prepared_scene.hpp"
#include "app/render/program.hpp"

namespace pliant {

/// A scene's ShadingMesh in OpenGL's memory.
class SurfaceBuffers {
 public:
  explicit SurfaceBuffers(std::shared_ptr<const PreparedScene> scene);

  [[nodiscard]] const PreparedScene& scene() const { return *scene_; }
  /// Gives `program`, which is in use, the vertices and texture unit 1.
  void bind(const Program& program) const;

 private:
  std::shared_ptr<const PreparedScene> scene_;
  GlVertexArray vertex_array_;
  GlBuffer vertices_;
  GlBuffer indices_;
  BufferTexture fans_{GL_RG32I};
};

}  // namespace pliant
