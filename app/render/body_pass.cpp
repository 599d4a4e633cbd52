#include "app/render/body_pass.hpp"

#include <array>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace pliant {
namespace {

/// sRGB: coral, teal, amber, blue, rose, green, violet, sand. Neighbours in the list differ most.
constexpr std::array<glm::vec3, 8> body_colours{{{0.95F, 0.45F, 0.36F},
                                                 {0.20F, 0.68F, 0.66F},
                                                 {0.98F, 0.74F, 0.28F},
                                                 {0.33F, 0.53F, 0.89F},
                                                 {0.93F, 0.53F, 0.68F},
                                                 {0.53F, 0.75F, 0.37F},
                                                 {0.60F, 0.49F, 0.86F},
                                                 {0.87F, 0.74F, 0.60F}}};
constexpr glm::vec4 glass_colour{0.70F, 0.82F, 0.96F, 0.11F};
constexpr glm::vec4 glass_edge_colour{0.35F, 0.42F, 0.52F, 0.25F};

/// Half the side of the cube around the focus that the shadow map covers, m. Following the camera keeps its
/// texels about as fine as pixels, and needs no positions on the host.
double shadow_reach(const Camera& camera) { return 0.55 * camera.distance(); }

glm::mat4 world_to_sun(const Camera& camera) {
  const double reach = shadow_reach(camera);
  return glm::ortho(-reach, reach, -reach, reach, -2 * reach, 2 * reach) *
         glm::lookAt(camera.focus(), camera.focus() - towards_sun, glm::dvec3(1, 0, 0));
}

}  // namespace

void BodyPass::cast_shadows(const SceneGeometry& geometry, const View& view) const {
  const GlEnabled depth_test(GL_DEPTH_TEST);
  const GlEnabled distant_casters(GL_DEPTH_CLAMP);
  const GlEnabled slope_bias(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(3, 8);
  shadow_map_.draw_into();
  glClear(GL_DEPTH_BUFFER_BIT);
  geometry.bind(depth_);
  depth_.set("world_to_sun", world_to_sun(view.camera));
  for (const ShadingMesh::Part& part : geometry.parts()) {
    if (part.kind != BodyKind::collider) SceneGeometry::draw_visible_sides(part);
  }
}

void BodyPass::draw_soft_bodies(const SceneGeometry& geometry, const View& view) const {
  const GlEnabled above_ground(GL_CLIP_DISTANCE0);
  bind_surface(geometry, view);
  std::size_t drawn = 0;
  for (int body = 0; body < std::ssize(geometry.parts()); ++body) {
    const ShadingMesh::Part& part = geometry.parts()[body];
    if (part.kind == BodyKind::collider) continue;
    const Highlight highlight =
        !view.highlights.empty() && body == view.highlights[0].body ? view.highlights[0] : Highlight{};
    surface_.set("highlight", glm::vec4(highlight.centre, highlight.radius));
    surface_.set("colour", glm::vec4(body_colours[drawn++ % body_colours.size()], 1));
    surface_.set("thinness", part.kind == BodyKind::cloth ? 1.0F : 0.0F);
    SceneGeometry::draw_visible_sides(part);
  }
}

void BodyPass::draw_colliders(const SceneGeometry& geometry, const View& view) const {
  const GlEnabled blending(GL_BLEND);
  const GlEnabled above_ground(GL_CLIP_DISTANCE0);
  // All glass has one colour, so the order of its layers hardly shows and they need no sorting.
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glDepthMask(GL_FALSE);
  bind_surface(geometry, view);
  surface_.set("highlight", glm::vec4(0));
  surface_.set("thinness", 0.0F);
  for (const ShadingMesh::Part& part : geometry.parts()) {
    if (part.kind != BodyKind::collider) continue;
    surface_.set("colour", glass_colour);
    SceneGeometry::draw(GL_TRIANGLES, part.triangles);
    surface_.set("colour", glass_edge_colour);
    SceneGeometry::draw(GL_LINES, part.creases);
  }
  glDepthMask(GL_TRUE);
}

void BodyPass::bind_surface(const SceneGeometry& geometry, const View& view) const {
  const Camera& camera = view.camera;
  geometry.bind(surface_);
  surface_.set("world_to_clip", glm::mat4(camera.world_to_clip()));
  surface_.set("world_to_sun", world_to_sun(camera));
  surface_.set("shadow_reach", static_cast<float>(shadow_reach(camera)));
  surface_.set("towards_sun", glm::vec3(towards_sun));
  surface_.set("eye", glm::vec3(camera.eye()));
  surface_.set("ground_height",
               static_cast<float>(view.shows_ground() ? *view.ground_height
                                                      : camera.eye().y - 1e3 * camera.distance()));
  surface_.set_texture("shadow_map", 2, GL_TEXTURE_2D, shadow_map_.texture());
}

}  // namespace pliant
