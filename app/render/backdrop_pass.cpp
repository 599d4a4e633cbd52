#include "app/render/backdrop_pass.hpp"

#include <algorithm>
#include <cmath>

namespace pliant {
namespace {

constexpr float glass_opacity = 0.2F;
constexpr int shade_size = 384;  // At a fineness of 1.

/// The square of ground that takes shadows. Shaders measure from its centre, in units of its reach.
struct GroundPatch {
  glm::dvec3 centre;
  double reach;  ///< Half its side, m.
};

GroundPatch patch_in_view(const View& view) {
  const Camera& camera = view.camera;
  const double height = view.ground_height.value_or(0);
  return {{camera.focus().x, height, camera.focus().z},
          0.8 * std::max(camera.distance(), camera.eye().y - height)};
}

/// Lines are a power of ten of metres apart. The finest fade out as the camera backs away.
void set_grid(const Program& program, const GroundPatch& patch) {
  const double level = std::log10(patch.reach / 8);
  const double spacing = std::pow(10, std::floor(level));
  const glm::dvec2 centre = glm::dvec2(patch.centre.x, patch.centre.z) / spacing;
  program.set("grid_origin", glm::vec2(std::fmod(centre.x, 100), std::fmod(centre.y, 100)));
  program.set("grid_density", static_cast<float>(patch.reach / spacing));
  program.set("grid_fade", static_cast<float>(level - std::floor(level)));
}

}  // namespace

void BackdropPass::cast_shadows(const SceneGeometry& geometry, const View& view) {
  if (!view.shows_ground()) return;
  const GroundPatch patch = patch_in_view(view);
  const int size = shade_size * view.fineness();
  shade_.draw_into(size);
  glClear(GL_COLOR_BUFFER_BIT);
  {
    const GlEnabled blending(GL_BLEND);
    glBlendEquation(GL_MAX);
    geometry.bind(flatten_, view.look.cut);
    flatten_.set("patch_centre", glm::vec3(patch.centre));
    flatten_.set("patch_reach", static_cast<float>(patch.reach));
    const auto cast = [&](glm::vec3 towards_light, float fading_height, glm::vec2 channel) {
      flatten_.set("towards_light", towards_light);
      flatten_.set("fading_height", fading_height);
      for (const ShadingMesh::Part& part : geometry.parts(view.look.cut)) {
        flatten_.set("channel", channel * (part.glass ? glass_opacity : 1));
        SceneGeometry::draw_visible_sides(part, part.all_triangles());
      }
    };
    cast(towards_sun, 0.45F, {1, 0});
    cast({0, 1, 0}, 0.035F, {0, 1});
    glBlendEquation(GL_FUNC_ADD);
  }
  // A blur's width grows with the square root of its passes.
  for (int pass = 0; pass < view.fineness() * view.fineness(); ++pass) {
    blur(shade_, {1, 0}, half_blurred_, size);
    blur(half_blurred_, {0, 1}, shade_, size);
  }
}

void BackdropPass::draw(const View& view) const {
  const Camera& camera = view.camera;
  const GroundPatch patch = patch_in_view(view);
  const auto ray = [&](double x, double y) {
    return glm::vec3(camera.ray_through(camera.viewport().size * glm::dvec2(x, y)).direction);
  };
  backdrop_.use();
  backdrop_.set("corner_ray", ray(0, 1));
  backdrop_.set("ray_across", ray(1, 1) - ray(0, 1));
  backdrop_.set("ray_up", ray(0, 0) - ray(0, 1));
  backdrop_.set("eye", glm::vec3((camera.eye() - patch.centre) / patch.reach));
  backdrop_.set("ground_opacity", view.shows_ground() ? 1.0F : 0.0F);
  backdrop_.set_texture("shade", 0, GL_TEXTURE_2D, shade_.texture());
  backdrop_.set("line_width", view.line_width());
  set_grid(backdrop_, patch);
  cover_target();
}

void BackdropPass::blur(const TextureTarget& source, glm::vec2 direction, TextureTarget& target,
                        int size) const {
  target.draw_into(size);
  blur_.use();
  blur_.set_texture("source", 0, GL_TEXTURE_2D, source.texture());
  blur_.set("texel", direction / static_cast<float>(size));
  cover_target();
}

void BackdropPass::cover_target() const {
  glBindVertexArray(no_vertices_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace pliant
