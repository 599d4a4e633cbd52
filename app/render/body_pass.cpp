#include "app/render/body_pass.hpp"

#include <fmt/core.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace pliant {
namespace {

constexpr int shadow_map_size = 1024;  // At a fineness of 1, as are the taps.
constexpr int shadow_taps = 12;
constexpr int legend_texels = 256;

/// Half the side of the cube around the focus that the shadow map covers, m. Following the camera keeps its
/// texels about as fine as pixels, and needs no positions on the host.
double shadow_reach(const Camera& camera) { return 0.55 * camera.distance(); }

glm::mat4 world_to_sun(const Camera& camera) {
  const double reach = shadow_reach(camera);
  return glm::ortho(-reach, reach, -reach, reach, -2 * reach, 2 * reach) *
         glm::lookAt(camera.focus(), camera.focus() - towards_sun, glm::dvec3(1, 0, 0));
}

}  // namespace

BodyPass::BodyPass() {
  for (int number = 0; number < distinct_sweep_colours; ++number)
    sweep_palette_.emplace_back(sweep_colour(number), 1);

  std::vector<glm::vec3> colours(legend_texels);
  for (int i = 0; i < legend_texels; ++i)
    colours[i] = legend_colour((static_cast<float>(i) + 0.5F) / legend_texels);
  glBindTexture(GL_TEXTURE_1D, legend_.name());
  glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA8, legend_texels, 0, GL_RGB, GL_FLOAT, colours.data());
}

void BodyPass::cast_shadows(const SceneGeometry& geometry, const View& view) {
  const GlEnabled depth_test(GL_DEPTH_TEST);
  const GlEnabled distant_casters(GL_DEPTH_CLAMP);
  const GlEnabled slope_bias(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(3.0F * static_cast<float>(view.fineness()), 8);
  shadow_map_.draw_into(shadow_map_size * view.fineness());
  glClear(GL_DEPTH_BUFFER_BIT);
  geometry.bind(depth_, view.look.cut);
  depth_.set("world_to_clip", world_to_sun(view.camera));
  for (const ShadingMesh::Part& part : geometry.parts(view.look.cut)) {
    if (!part.glass) SceneGeometry::draw_visible_sides(part, part.all_triangles());
  }
}

void BodyPass::draw(const SceneGeometry& geometry, const View& view) {
  highlights_.set(geometry.scene(), view.highlights);
  draw(geometry, view, false, view.look.paint == geometry.paint() ? view.look.paint : Paint::body);
  draw(geometry, view, true, Paint::body);
}

void BodyPass::draw(const SceneGeometry& geometry, const View& view, bool colliders, Paint paint) {
  const Camera& camera = view.camera;
  const Program& program = surface_program(view, paint);
  const GlEnabled above_ground(GL_CLIP_DISTANCE0);
  geometry.bind(program, view.look.cut);
  program.set_view(view);
  program.set("world_to_sun", world_to_sun(camera));
  program.set("shadow_reach", static_cast<float>(shadow_reach(camera)));
  program.set("legend_high", view.legend_high);
  program.set("sweep_palette", sweep_palette_);
  program.set_texture("shadow_map", 3, GL_TEXTURE_2D, shadow_map_.texture());
  program.set_texture("legend", 4, GL_TEXTURE_1D, legend_);

  const std::vector<ShadingMesh::Part>& parts = geometry.parts(view.look.cut);
  for (int body = 0; body < std::ssize(parts); ++body) {
    const ShadingMesh::Part& part = parts[body];
    if (part.glass || (part.kind == BodyKind::collider) != colliders) continue;
    highlights_.bind(program, body);
    program.set("colour", part.colour);
    program.set("thinness", part.kind == BodyKind::cloth ? 1.0F : 0.0F);
    for (const bool is_section : {false, true}) {
      program.set("section", is_section ? 1.0F : 0.0F);
      program.set("wires", is_section || view.look.wireframe ? 1.0F : 0.0F);
      SceneGeometry::draw_visible_sides(part, is_section ? part.section : part.triangles);
    }
  }
}

const Program& BodyPass::surface_program(const View& view, Paint paint) {
  const bool sweeps = paint == Paint::sweep_colours;
  const bool corners = sweeps || view.look.wireframe || view.look.cut;
  std::string macros;
  const auto define = [&](const char* name, int value) {
    macros += fmt::format("#define {} {}\n", name, value);
  };
  define("SHADOW_TAPS", shadow_taps * view.fineness() * view.fineness());
  define("MOST_HIGHLIGHTS", most_highlights);
  define("SWEEP_COLOURS", distinct_sweep_colours);
  define("FIELD", paint == Paint::strain || paint == Paint::stress);
  define("SWEEPS", sweeps);
  define("CORNERS", corners);
  Program::Files files{"body.vert", "body.frag"};
  if (corners) files.emplace_back("corners.geom");
  return surface_programs_.try_emplace(macros, files, macros).first->second;
}

}  // namespace pliant
