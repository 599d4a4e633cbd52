#include "app/render/surface_buffers.hpp"

namespace pliant {

SurfaceBuffers::SurfaceBuffers(std::shared_ptr<const PreparedScene> scene) : scene_(std::move(scene)) {
  const ShadingMesh& mesh = scene_->shading;
  glBindVertexArray(vertex_array_.name());
  fill_buffer(GL_ELEMENT_ARRAY_BUFFER, indices_, mesh.indices);
  fill_buffer(GL_ARRAY_BUFFER, vertices_, mesh.vertices);
  glVertexAttribIPointer(0, 3, GL_INT, sizeof(ShadingMesh::Vertex), nullptr);
  glEnableVertexAttribArray(0);
  fill_buffer(GL_TEXTURE_BUFFER, fans_.buffer, mesh.fans);
}

void SurfaceBuffers::bind(const Program& program) const {
  program.set_texture("fans", 1, GL_TEXTURE_BUFFER, fans_.texture);
  glBindVertexArray(vertex_array_.name());
}

}  // namespace pliant
