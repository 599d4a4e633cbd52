#pragma once

#include <memory>
#include <vector>

#include "app/render/insight.hpp"
#include "app/render/pick.hpp"
#include "app/render/prepared_scene.hpp"
#include "app/render/program.hpp"
#include "engine/solver/device.hpp"
#include "gpu/cuda.hpp"

namespace pliant {

/// A scene's surfaces and their current positions, in OpenGL's memory.
class SceneGeometry {
 public:
  SceneGeometry(const std::shared_ptr<const PreparedScene>& scene, const Device& device);

  /// Whether positions can come straight from the device's memory.
  [[nodiscard]] bool reads_device() const { return shared_positions_ != nullptr; }
  /// Needs reads_device().
  void set_positions(const Buffer<Float4>& on_device) { shared_positions_->copy_from(on_device); }
  void set_positions(std::span<const Float4> on_host);
  /// Of the same frame as the positions.
  void set_insight(const Insight& insight);

  /// Where `ray` first meets a soft body as this look shows it. Only where it meets none is a collider
  /// picked, as those are seen through.
  [[nodiscard]] std::optional<SurfacePoint> pick(const Ray& ray, const Look& look) const;

  /// Reads back what is on screen. Unlike asking the simulation, this never waits for a step.
  [[nodiscard]] std::vector<glm::dvec3> positions() const { return read_back({0, position_count_}); }
  [[nodiscard]] glm::dvec3 position(int vertex) const { return read_back({vertex, vertex + 1}).front(); }

  [[nodiscard]] const std::vector<ShadingMesh::Part>& parts() const { return parts_; }
  /// Uses `program`, and gives it the vertices and texture units 0 and 1.
  void bind(const Program& program) const;
  /// Draws a part's range of the geometry that is bound.
  static void draw(GLenum primitive, Range indices);
  /// The same for its triangles: only those that face the eye, except in cloth, which has two sides.
  static void draw_visible_sides(const ShadingMesh::Part& part);

 private:
  [[nodiscard]] std::vector<glm::dvec3> read_back(Range vertices) const;

  std::shared_ptr<const Model> model_;
  std::vector<ShadingMesh::Part> parts_;
  int position_count_;
  GlVertexArray vertex_array_;
  GlBuffer vertices_;
  GlBuffer indices_;
  GlBuffer fans_;
  GlBuffer positions_;
  GlTexture fan_texture_;
  GlTexture position_texture_;
  std::unique_ptr<SharedGlBuffer> shared_positions_;  ///< Null where positions pass through the host.
};

}  // namespace pliant
