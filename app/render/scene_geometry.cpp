#include "app/render/scene_geometry.hpp"

#include <optional>

namespace pliant {
namespace {

constexpr GLsizeiptr position_bytes = sizeof(Float4);

void view_as_texture(const GlBuffer& buffer, GLenum format, const GlTexture& texture) {
  glBindTexture(GL_TEXTURE_BUFFER, texture.name());
  glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.name());
}

}  // namespace

SceneGeometry::SceneGeometry(const std::shared_ptr<const PreparedScene>& scene, const Device& device)
    : model_(scene->model), parts_(scene->shading.parts), position_count_(scene->shading.position_count) {
  const ShadingMesh& mesh = scene->shading;
  glBindVertexArray(vertex_array_.name());
  fill_buffer(GL_ELEMENT_ARRAY_BUFFER, indices_, mesh.indices);
  fill_buffer(GL_ARRAY_BUFFER, vertices_, mesh.vertices);
  glVertexAttribIPointer(0, 3, GL_INT, sizeof(ShadingMesh::Vertex), nullptr);
  glEnableVertexAttribArray(0);

  fill_buffer(GL_TEXTURE_BUFFER, fans_, mesh.fans);
  view_as_texture(fans_, GL_RG32I, fan_texture_);

  glBindBuffer(GL_TEXTURE_BUFFER, positions_.name());
  glBufferData(GL_TEXTURE_BUFFER, position_count_ * position_bytes, nullptr, GL_DYNAMIC_DRAW);
  view_as_texture(positions_, GL_RGBA32F, position_texture_);
  if (device.kind() == "cuda") shared_positions_ = share_gl_buffer(positions_.name());
}

void SceneGeometry::set_positions(std::span<const Float4> on_host) {
  glBindBuffer(GL_TEXTURE_BUFFER, positions_.name());
  glBufferSubData(GL_TEXTURE_BUFFER, 0, std::ssize(on_host) * position_bytes, on_host.data());
}

void SceneGeometry::set_insight(const Insight& /*insight*/) {}

std::optional<SurfacePoint> SceneGeometry::pick(const Ray& ray, const Look& /*look*/) const {
  return pick_soft_body(*model_, positions(), ray);
}

void SceneGeometry::bind(const Program& program) const {
  program.use();
  program.set_texture("positions", 0, GL_TEXTURE_BUFFER, position_texture_);
  program.set_texture("fans", 1, GL_TEXTURE_BUFFER, fan_texture_);
  glBindVertexArray(vertex_array_.name());
}

void SceneGeometry::draw(GLenum primitive, Range indices) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into the bound buffer as a pointer.
  const auto* offset = reinterpret_cast<const void*>(indices.begin * sizeof(GLuint));
  glDrawElements(primitive, indices.end - indices.begin, GL_UNSIGNED_INT, offset);
}

void SceneGeometry::draw_visible_sides(const ShadingMesh::Part& part) {
  std::optional<GlEnabled> culling;
  if (part.kind != BodyKind::cloth) culling.emplace(GL_CULL_FACE);
  draw(GL_TRIANGLES, part.triangles);
}

std::vector<glm::dvec3> SceneGeometry::read_back(Range vertices) const {
  std::vector<Float4> stored(vertices.end - vertices.begin);
  glBindBuffer(GL_TEXTURE_BUFFER, positions_.name());
  glGetBufferSubData(GL_TEXTURE_BUFFER, vertices.begin * position_bytes, std::ssize(stored) * position_bytes,
                     stored.data());
  std::vector<glm::dvec3> points;
  points.reserve(stored.size());
  for (const Float4& point : stored) points.emplace_back(point.x, point.y, point.z);
  return points;
}

}  // namespace pliant
