#pragma once

#include <memory>
#include <vector>

#include "app/render/insight.hpp"
#include "app/render/pick.hpp"
#include "app/render/prepared_scene.hpp"
#include "app/render/surface_buffers.hpp"
#include "engine/solver/device.hpp"
#include "gpu/cuda.hpp"

namespace pliant {

/// A scene's surfaces and their current positions, in OpenGL's memory.
class SceneGeometry {
 public:
  SceneGeometry(const std::shared_ptr<const PreparedScene>& scene, const Device& device);

  /// Whether positions can come straight from the device's memory.
  [[nodiscard]] bool reads_device() const { return shared_positions_ != nullptr; }
  /// Without reads_device() they pass through the host, which waits for any step that is running.
  void set_positions(const Buffer<Float4>& on_device);
  void set_positions(std::span<const Float4> on_host);
  /// Of the same frame as the positions.
  void set_insight(const Insight& insight);

  /// Where `ray` first meets a body as this look shows it. Glass is picked only where it meets nothing else.
  [[nodiscard]] std::optional<SurfacePoint> pick(const Ray& ray, const Look& look) const;

  /// What is on screen. Unlike asking the simulation, this never waits for a step.
  [[nodiscard]] std::vector<glm::dvec3> positions() const;
  [[nodiscard]] glm::dvec3 position(int vertex) const;

  [[nodiscard]] const PreparedScene& scene() const { return whole_.scene(); }
  /// What its values can show.
  [[nodiscard]] Paint paint() const { return paint_; }
  [[nodiscard]] const std::vector<ShadingMesh::Part>& parts(const std::optional<Cut>& cut = {}) const {
    return surfaces(cut).scene().shading.parts;
  }
  /// Uses `program`, and gives it the vertices and texture units 0 to 2.
  void bind(const Program& program, const std::optional<Cut>& cut = {}) const;
  /// Draws a part's range of the geometry that is bound.
  static void draw(GLenum primitive, Range indices);
  /// The same for triangles: only those that face the eye, except in cloth, which has two sides.
  static void draw_visible_sides(const ShadingMesh::Part& part, Range indices);
  void draw_contacts() const;

 private:
  void carry_embedded_points();
  [[nodiscard]] const SurfaceBuffers& surfaces(const std::optional<Cut>& cut) const;
  [[nodiscard]] const std::vector<Float4>& host_positions() const;
  [[nodiscard]] std::vector<Float4> read_back(Range vertices) const;

  SurfaceBuffers whole_;
  int position_count_;
  BufferTexture positions_{GL_RGBA32F};
  std::unique_ptr<SharedGlBuffer> shared_positions_;  ///< Null where positions pass through the host.
  Paint paint_ = Paint::body;
  BufferTexture values_{GL_R32F};
  GlVertexArray contact_array_;
  GlBuffer contacts_;
  int contact_count_ = 0;

  // Each is made when it is first needed, and is empty while out of date.
  mutable std::optional<SurfaceBuffers> latest_cut_;
  mutable std::vector<Float4> host_positions_;
  mutable std::vector<PickPatches::Box> boxes_;  ///< Of the patches of `boxed_cut_`.
  mutable std::optional<Cut> boxed_cut_;
};

}  // namespace pliant
