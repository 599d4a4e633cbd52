#include "engine/scene/build_binding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <numeric>

#include "engine/cage/surface_tree.hpp"
#include "engine/error.hpp"
#include "engine/geometry/enclosure.hpp"
#include "engine/geometry/triangle_pair.hpp"
#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

/// A point this much of an edge from a surface lies on it.
constexpr double touch_by_edge = 0.01;

Bounds box_about(const glm::dvec3& point, double radius) { return {point - radius, point + radius}; }

/// A body that answers where points are.
class Locator {
 public:
  explicit Locator(const Body& body)
      : mesh_(body.mesh),
        surface_(mesh_.positions, mesh_.triangles),
        closed_(!body.is_cloth() && is_closed(mesh_)) {}

  bool is_near(const glm::dvec3& point, double reach) {
    bool near = false;
    surface_.for_each_in(box_about(point, reach), [&](glm::ivec3 triangle) {
      near = near || distance_to(corners_of(mesh_.positions, triangle), point) <= reach;
    });
    return near;
  }

  bool is_inside(const glm::dvec3& point, double depth) {
    return closed_ && encloses(surface_, point) && !is_near(point, depth);
  }

 private:
  const BodyMesh& mesh_;
  TriangleTree surface_;
  bool closed_;
};

/// Four of the candidates that span a large tet, the first of them nearest to `point`. Empty if that tet is
/// lower than `least_height`.
std::optional<glm::ivec4> spread_anchors(std::span<const glm::dvec3> positions,
                                         const std::vector<int>& candidates, const glm::dvec3& point,
                                         double least_height) {
  if (candidates.empty()) return std::nullopt;
  glm::ivec4 anchors(
      *std::ranges::min_element(candidates, {}, [&](int i) { return glm::distance(positions[i], point); }));
  glm::dmat3 unspanned(1);  // Projects out the directions found so far.
  for (int corner = 1; corner < 4; ++corner) {
    const auto offset = [&](int i) { return unspanned * (positions[i] - positions[anchors.x]); };
    anchors[corner] =
        *std::ranges::max_element(candidates, {}, [&](int i) { return glm::length(offset(i)); });
    const glm::dvec3 height = offset(anchors[corner]);
    if (glm::length(height) <= least_height) return std::nullopt;
    unspanned -= glm::outerProduct(height, height) / glm::dot(height, height);
  }
  return anchors;
}

/// Finds the four vertices of a target that a point follows. An affine sum of them turns and stretches with
/// the target, so a spring to it is as indifferent to rigid motion as the material is.
class AnchorFinder {
 public:
  explicit AnchorFinder(const BodyMesh& target)
      : target_(target),
        edge_(mean_surface_edge(target)),
        vertices_(as_triangles(target)),
        tree_(target.positions, vertices_) {
    std::vector<int> all(target.positions.size());
    std::iota(all.begin(), all.end(), 0);
    constexpr double flat = 1e-4;
    whole_ = spread_anchors(target.positions, all, tree_.bounds().min, flat * tree_.bounds().diagonal());
  }

  [[nodiscard]] bool is_flat() const { return !whole_; }

  /// A solid's are as near as keeps the weights small. A collider is rigid, so any serve.
  glm::ivec4 find(const glm::dvec3& point) {
    if (target_.tets.empty()) return *whole_;
    for (double radius = edge_; radius < tree_.bounds().diagonal(); radius *= 1.5) {
      std::vector<int> near;
      tree_.for_each_in(box_about(point, radius), [&](glm::ivec3 vertex) { near.push_back(vertex.x); });
      if (const auto anchors = spread_anchors(target_.positions, near, point, std::min(radius / 4, edge_)))
        return *anchors;
    }
    return *whole_;
  }

 private:
  static std::vector<glm::ivec3> as_triangles(const BodyMesh& mesh) {
    std::vector<glm::ivec3> triangles;
    for (int vertex = 0; vertex < std::ssize(mesh.positions); ++vertex) triangles.emplace_back(vertex);
    return triangles;
  }

  const BodyMesh& target_;
  double edge_;
  std::vector<glm::ivec3> vertices_;  ///< Each as a triangle without extent.
  TriangleTree tree_;
  std::optional<glm::ivec4> whole_;
};

glm::dvec4 barycentric(std::span<const glm::dvec3> x, glm::ivec4 tet, const glm::dvec3& point) {
  const glm::dmat3 edges(x[tet.y] - x[tet.x], x[tet.z] - x[tet.x], x[tet.w] - x[tet.x]);
  const glm::dvec3 weights = glm::inverse(edges) * (point - x[tet.x]);
  return {1 - weights.x - weights.y - weights.z, weights};
}

bool reaches_into(const BodyMesh& mesh, Locator& other, double depth) {
  return std::ranges::any_of(mesh.positions,
                             [&](const glm::dvec3& point) { return other.is_inside(point, depth); });
}

}  // namespace

Binding build_binding(const Model& model, int body, const BindingDescription& description) {
  const std::vector<BodyDescription>& bodies = model.description.bodies;
  const int target = model.body_called(description.to);
  const BodyMesh& own = model.bodies[body].mesh;
  const BodyMesh& other = model.bodies.at(target).mesh;
  const auto refuse = [&](std::string_view problem) {
    throw InputError(
        fmt::format("the binding of body '{}' to '{}' {}", bodies[body].name, description.to, problem));
  };
  const bool to_cloth = model.bodies[target].is_cloth();
  AnchorFinder anchors(other);
  if (!to_cloth && anchors.is_flat())
    refuse("cannot follow a flat body; give that some thickness, or use a handle");

  const double edge = mean_surface_edge(own);
  const double slack = region_slack * bounds_of(own.positions).diagonal();
  const double within = description.within.value_or(edge / 2) + slack;
  const bool any_distance = description.region && !description.within;
  Locator in_own(model.bodies[body]);
  Locator in_other(model.bodies[target]);
  std::optional<SurfaceTree> cloth;
  if (to_cloth) cloth.emplace(other.positions, other.triangles);
  Binding binding{body, target, description.stiffness, false, {}, {}};
  for (int vertex = 0; vertex < std::ssize(own.positions); ++vertex) {
    const glm::dvec3& point = own.positions[vertex];
    if (description.region && !description.region->holds(point, slack)) continue;
    if (!any_distance && !in_other.is_near(point, within) && !in_other.is_inside(point, 0)) continue;
    if (cloth) {
      const SurfaceTree::Foot foot = cloth->nearest(point);
      binding.springs.push_back({vertex, {foot.triangle, foot.triangle.x}, {foot.weights, 0}});
    } else {
      const glm::ivec4 tet = anchors.find(point);
      binding.springs.push_back({vertex, tet, barycentric(other.positions, tet, point)});
    }
  }
  if (binding.springs.empty()) {
    refuse(
        any_distance
            ? "ties no vertex; move or widen its region, which is in world space"
            : fmt::format("finds no vertex to tie within {:g} m of it; raise `within`, or change the region",
                          within));
  }
  // No sum of a triangle's corners stands off it, so a vertex is sewn to cloth rather than held beside it.
  if (to_cloth) binding.closing_time = SeamDescription{}.time;
  binding.embedded =
      reaches_into(own, in_other, touch_by_edge * edge) || reaches_into(other, in_own, touch_by_edge * edge);
  return binding;
}

}  // namespace pliant
