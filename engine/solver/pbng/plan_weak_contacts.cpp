#include "engine/solver/pbng/plan_weak_contacts.hpp"

#include <algorithm>
#include <utility>

#include "engine/geometry/enclosure.hpp"
#include "engine/mesh/adjacency.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/mesh/tet_mesh.hpp"
#include "engine/solver/islands.hpp"
#include "engine/start/unnested_positions.hpp"

namespace pliant {
namespace {

Interior interior_of(const Model& model, const BodyMesh& collider) {
  return has_inside(model, collider) ? Interior::closed : Interior::none;
}

std::vector<WeakBody> describe_bodies(const Model& model, const Layout& layout) {
  float longest = 0;
  for (int body = 0; body < layout.body_count(); ++body) {
    if (layout.is_soft(body)) longest = std::max(longest, static_cast<float>(layout.bodies[body].scale.edge));
  }
  std::vector<WeakBody> bodies(layout.body_count() + 1, {Interior::none, longest, huge, 0, 0});
  for (int body = 0; body < layout.body_count(); ++body) {
    const BodyScale& scale = layout.bodies[body].scale;
    if (layout.is_soft(body)) {
      bodies[body] = {Interior::solid, static_cast<float>(scale.edge),
                      static_cast<float>(std::max(scale.edge / 2, scale.thickness / 4)),
                      static_cast<float>(scale.carried_mass()), 0};
    } else {
      bodies[body].interior = interior_of(model, model.bodies[body].mesh);
    }
  }
  for (int index = 0; index < std::ssize(layout.triangles); ++index) {
    Range& own = bodies[layout.triangles[index].body].triangles;
    own = {own.end == 0 ? index : own.begin, index + 1};
  }
  return bodies;
}

/// A file's faces may point either way.
void turn_outwards(std::span<Primitive> triangles, const Layout& layout) {
  std::vector<glm::ivec3> corners;
  for (const Primitive& triangle : triangles)
    corners.emplace_back(triangle.vertices[0], triangle.vertices[1], triangle.vertices[2]);
  TriangleTree surface(layout.rest, corners);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [a, b, c] = corners_of(layout.rest, corners[i]);
    const glm::dvec3 just_outside =
        (a + b + c) / 3.0 + 1e-6 * glm::distance(a, b) * glm::normalize(glm::cross(b - a, c - a));
    if (encloses(surface, just_outside)) std::swap(triangles[i].vertices[1], triangles[i].vertices[2]);
  }
}

/// Gives each point of a solid its largest tet, which is the last to invert.
void choose_inner_corners(std::vector<SurfacePoint>& points, const Layout& layout) {
  std::vector<int> point_of(layout.vertex_count(), -1);
  for (int point = 0; point < std::ssize(points); ++point) point_of[points[point].vertex] = point;
  std::vector<double> largest(points.size());
  for (const glm::ivec4& tet : layout.tets) {
    for (int corner = 0; corner < 4; ++corner) {
      const int point = point_of[tet[corner]];
      if (point < 0) continue;
      const double volume = signed_volume(corners_of(layout.rest, tet));
      if (volume <= 1.001 * largest[point]) continue;
      largest[point] = volume;
      for (int other = 0; other < 3; ++other) points[point].inner[other] = tet[tet_faces[corner][other]];
    }
  }
}

void add_points(WeakPlan& plan, const Layout& layout) {
  Lists fans = make_lists(layout.vertex_count(), [&](const auto& visit) {
    for (int triangle = 0; triangle < std::ssize(plan.triangles); ++triangle) {
      for (const int vertex : plan.triangles[triangle].vertices) visit(vertex, triangle);
    }
  });
  for (int vertex = 0; vertex < layout.vertex_count(); ++vertex) {
    const Range fan{fans.starts[vertex], fans.starts[vertex + 1]};
    if (fan.begin < fan.end)
      plan.points.push_back({vertex, layout.body_of[vertex], fan, {vertex, vertex, vertex}, 0});
  }
  plan.fans = std::move(fans.items);
  choose_inner_corners(plan.points, layout);
}

}  // namespace

WeakPlan plan_weak_contacts(const Model& model, const Layout& layout) {
  const int bodies = layout.body_count() + 1;
  WeakPlan plan{layout.triangles,
                build_triangle_tree(layout.triangles, layout.rest, layout.soft_vertices()),
                {},
                {},
                describe_bodies(model, layout),
                no_links(bodies)};
  for (const WeakBody& body : plan.bodies) {
    if (body.interior == Interior::closed)
      turn_outwards(
          std::span(plan.triangles).subspan(body.triangles.begin, body.triangles.end - body.triangles.begin),
          layout);
  }
  add_points(plan, layout);
  for (const Binding& binding : model.bindings) {
    if (!binding.embedded) continue;
    add_link(plan.exempt, bodies, binding.body, binding.target);
    add_link(plan.exempt, bodies, binding.target, binding.body);
  }
  return plan;
}

}  // namespace pliant
