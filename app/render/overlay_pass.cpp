#include "app/render/overlay_pass.hpp"

#include <algorithm>

#include "app/render/highlights.hpp"

namespace pliant {
namespace {

/// A collider moves as a whole, so all of it lights up.
float emphasis_of(const View& view, int body) {
  float emphasis = 0;
  for (const Highlight& highlight : view.highlights) {
    if (highlight.body == body) emphasis = std::max(emphasis, highlight_tint(highlight.kind).a);
  }
  return emphasis;
}

}  // namespace

void OverlayPass::draw(const SceneGeometry& geometry, const View& view) const {
  const GlEnabled blending(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDepthMask(GL_FALSE);
  draw_glass(geometry, view);
  if (view.look.contacts) draw_contacts(geometry, view);
  glDepthMask(GL_TRUE);
}

/// All glass has one colour, so the order of its layers hardly shows and they need no sorting.
void OverlayPass::draw_glass(const SceneGeometry& geometry, const View& view) const {
  const GlEnabled above_ground(GL_CLIP_DISTANCE0);
  const std::vector<ShadingMesh::Part>& parts = geometry.parts();
  const auto draw_all = [&](const Program& program, GLenum primitive, Range ShadingMesh::Part::*indices) {
    geometry.bind(program);
    program.set_view(view);
    for (int body = 0; body < std::ssize(parts); ++body) {
      if (!parts[body].glass) continue;
      program.set("colour", parts[body].colour);
      program.set("emphasis", emphasis_of(view, body));
      SceneGeometry::draw(primitive, parts[body].*indices);
    }
  };
  {
    const GlEnabled culling(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    glDepthRange(1, 1);  // Behind every soft body.
    draw_all(glass_, GL_TRIANGLES, &ShadingMesh::Part::triangles);
    glCullFace(GL_BACK);
    glDepthRange(0, 1);
    draw_all(glass_, GL_TRIANGLES, &ShadingMesh::Part::triangles);
  }
  draw_all(edges_, GL_LINES, &ShadingMesh::Part::creases);
}

/// Contacts lie between surfaces, so they show through everything.
void OverlayPass::draw_contacts(const SceneGeometry& geometry, const View& view) const {
  const GlEnabled sized_points(GL_PROGRAM_POINT_SIZE);
  glDepthFunc(GL_ALWAYS);
  dots_.use();
  dots_.set_view(view);
  geometry.draw_contacts();
  glDepthFunc(GL_LEQUAL);
}

}  // namespace pliant
