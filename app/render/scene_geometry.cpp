#include "app/render/scene_geometry.hpp"

#include "engine/solver/vertices.hpp"

namespace pliant {
namespace {

constexpr GLsizeiptr position_bytes = sizeof(Float4);

/// Numbers of colours cannot be blended, and other values must not be extrapolated.
float value_at(const EmbeddedSurface::Point& point, const Insight& insight) {
  const glm::dvec4 weights = glm::max(point.weights, 0.0);
  int heaviest = 0;
  double sum = 0;
  for (int corner = 0; corner < 4; ++corner) {
    sum += weights[corner] * insight.values[point.tet[corner]];
    if (weights[corner] > weights[heaviest]) heaviest = corner;
  }
  if (insight.paint == Paint::sweep_colours) return insight.values[point.tet[heaviest]];
  return static_cast<float>(sum / (weights.x + weights.y + weights.z + weights.w));
}

}  // namespace

SceneGeometry::SceneGeometry(const std::shared_ptr<const PreparedScene>& scene, const Device& device)
    : whole_(scene), position_count_(scene->shading.position_count) {
  glBindBuffer(GL_TEXTURE_BUFFER, positions_.buffer.name());
  glBufferData(GL_TEXTURE_BUFFER, (position_count_ + std::ssize(scene->shading.embedded)) * position_bytes,
               nullptr, GL_DYNAMIC_DRAW);
  if (device.kind() == "cuda") shared_positions_ = share_gl_buffer(positions_.buffer.name());

  glBindVertexArray(contact_array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, contacts_.name());
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
}

void SceneGeometry::set_positions(const Buffer<Float4>& on_device) {
  if (!reads_device()) return set_positions(on_device.to_vector());
  shared_positions_->copy_from(on_device);
  host_positions_.clear();
  boxes_.clear();
  carry_embedded_points();
}

void SceneGeometry::set_positions(std::span<const Float4> on_host) {
  glBindBuffer(GL_TEXTURE_BUFFER, positions_.buffer.name());
  glBufferSubData(GL_TEXTURE_BUFFER, 0, std::ssize(on_host) * position_bytes, on_host.data());
  host_positions_.assign(on_host.begin(), on_host.end());
  // Now, when it is small beside the step that made the frame, and not when the mouse moves.
  boxes_ = whole_.scene().patches.fit_boxes(on_host);
  boxed_cut_.reset();
  carry_embedded_points();
}

void SceneGeometry::carry_embedded_points() {
  const std::vector<EmbeddedSurface::Point>& points = whole_.scene().shading.embedded;
  if (points.empty()) return;
  const std::vector<Float4>& own = host_positions();
  std::vector<glm::vec4> carried;
  carried.reserve(points.size());
  for (const EmbeddedSurface::Point& point : points)
    carried.emplace_back(point.among([&](int vertex) { return to_dvec3(own[vertex]); }), 0);
  glBindBuffer(GL_TEXTURE_BUFFER, positions_.buffer.name());
  glBufferSubData(GL_TEXTURE_BUFFER, position_count_ * position_bytes, std::ssize(carried) * position_bytes,
                  carried.data());
}

void SceneGeometry::set_insight(const Insight& insight) {
  paint_ = std::ssize(insight.values) == position_count_ ? insight.paint : Paint::body;
  if (paint_ != Paint::body) {
    std::vector<float> values = insight.values;
    for (const EmbeddedSurface::Point& point : whole_.scene().shading.embedded)
      values.push_back(value_at(point, insight));
    fill_buffer(GL_TEXTURE_BUFFER, values_.buffer, values);
  }
  contact_count_ = static_cast<int>(insight.contacts.size());
  if (contact_count_ > 0) fill_buffer(GL_ARRAY_BUFFER, contacts_, insight.contacts);
}

std::optional<SurfacePoint> SceneGeometry::pick(const Ray& ray, const Look& look) const {
  const PickPatches& patches = surfaces(look.cut).scene().patches;
  if (boxes_.empty() || boxed_cut_ != look.cut) boxes_ = patches.fit_boxes(host_positions());
  boxed_cut_ = look.cut;
  return patches.pick(ray, host_positions(), boxes_);
}

std::vector<glm::dvec3> SceneGeometry::positions() const {
  std::vector<glm::dvec3> points;
  points.reserve(position_count_);
  for (const Float4& point : host_positions()) points.push_back(to_dvec3(point));
  return points;
}

glm::dvec3 SceneGeometry::position(int vertex) const {
  return to_dvec3(host_positions_.empty() ? read_back({vertex, vertex + 1})[0] : host_positions_[vertex]);
}

void SceneGeometry::bind(const Program& program, const std::optional<Cut>& cut) const {
  program.use();
  surfaces(cut).bind(program);
  program.set_texture("positions", 0, GL_TEXTURE_BUFFER, positions_.texture);
  program.set_texture("values", 2, GL_TEXTURE_BUFFER, values_.texture);
}

void SceneGeometry::draw(GLenum primitive, Range indices) {
  if (indices.begin == indices.end) return;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into the bound buffer as a pointer.
  const auto* offset = reinterpret_cast<const void*>(indices.begin * sizeof(GLuint));
  glDrawElements(primitive, indices.end - indices.begin, GL_UNSIGNED_INT, offset);
}

void SceneGeometry::draw_visible_sides(const ShadingMesh::Part& part, Range indices) {
  std::optional<GlEnabled> culling;
  if (part.kind != BodyKind::cloth && !part.open) culling.emplace(GL_CULL_FACE);
  draw(GL_TRIANGLES, indices);
}

void SceneGeometry::draw_contacts() const {
  glBindVertexArray(contact_array_.name());
  glDrawArrays(GL_POINTS, 0, contact_count_);
}

const SurfaceBuffers& SceneGeometry::surfaces(const std::optional<Cut>& cut) const {
  if (!cut) return whole_;
  if (!latest_cut_ || latest_cut_->scene().cut != cut)
    latest_cut_.emplace(std::make_shared<const PreparedScene>(whole_.scene().model, cut));
  return *latest_cut_;
}

const std::vector<Float4>& SceneGeometry::host_positions() const {
  if (host_positions_.empty()) host_positions_ = read_back({0, position_count_});
  return host_positions_;
}

std::vector<Float4> SceneGeometry::read_back(Range vertices) const {
  std::vector<Float4> points(vertices.end - vertices.begin);
  glBindBuffer(GL_TEXTURE_BUFFER, positions_.buffer.name());
  glGetBufferSubData(GL_TEXTURE_BUFFER, vertices.begin * position_bytes, std::ssize(points) * position_bytes,
                     points.data());
  return points;
}

}  // namespace pliant
