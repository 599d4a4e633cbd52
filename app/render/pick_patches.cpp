#include "app/render/pick_patches.hpp"

#include <algorithm>
#include <limits>

#include "engine/compute/float4.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/solver/vertices.hpp"

namespace pliant {
namespace {

constexpr int patch_triangles = 256;

/// A ray that runs within a face's plane gives NaN there, which the comparisons ignore.
bool crosses(const PickPatches::Box& box, const glm::dvec3& origin, const glm::dvec3& inverse_direction) {
  constexpr double rounding = 1e-9;
  const glm::dvec3 low = (to_dvec3(box.low) - origin) * inverse_direction;
  const glm::dvec3 high = (to_dvec3(box.high) - origin) * inverse_direction;
  double entry = 0;
  double exit = std::numeric_limits<double>::infinity();
  for (int axis = 0; axis < 3; ++axis) {
    const bool rising = inverse_direction[axis] > 0;
    entry = std::max(entry, rising ? low[axis] : high[axis]);
    exit = std::min(exit, rising ? high[axis] : low[axis]);
  }
  return entry <= exit * (1 + rounding);
}

}  // namespace

PickPatches::PickPatches(const Model& model, const ShadingMesh& mesh) {
  const std::vector<glm::dvec3> rest = model.positions();
  const auto position = [&](int index) { return mesh.vertices[mesh.indices[index]].position; };
  for (int body = 0; body < std::ssize(mesh.parts); ++body) {
    const ShadingMesh::Part& part = mesh.parts[body];
    const int first = static_cast<int>(triangles_.size());
    for (const Range range : {part.triangles, part.section}) {
      for (int i = range.begin; i < range.end; i += 3)
        triangles_.emplace_back(position(i), position(i + 1), position(i + 2));
    }
    split(body, part, {first, static_cast<int>(triangles_.size())}, rest);
  }
}

void PickPatches::split(int body, const ShadingMesh::Part& part, Range triangles,
                        std::span<const glm::dvec3> rest) {
  const std::span own(triangles_.begin() + triangles.begin, triangles_.begin() + triangles.end);
  if (own.empty()) return;
  if (own.size() > patch_triangles) {
    Bounds bounds;
    for (const glm::ivec3& triangle : own) bounds.include(rest[triangle.x]);
    const int axis = bounds.longest_axis();
    const int middle = (triangles.begin + triangles.end) / 2;
    std::ranges::nth_element(own, own.begin() + (middle - triangles.begin), {},
                             [&](const glm::ivec3& triangle) { return rest[triangle.x][axis]; });
    split(body, part, {triangles.begin, middle}, rest);
    split(body, part, {middle, triangles.end}, rest);
    return;
  }
  const int first = static_cast<int>(vertices_.size());
  for (const glm::ivec3& triangle : own)
    vertices_.insert(vertices_.end(), {triangle.x, triangle.y, triangle.z});
  std::sort(vertices_.begin() + first, vertices_.end());
  vertices_.erase(std::unique(vertices_.begin() + first, vertices_.end()), vertices_.end());
  patches_.push_back({body, part.kind, part.glass, triangles, {first, static_cast<int>(vertices_.size())}});
}

std::vector<PickPatches::Box> PickPatches::fit_boxes(std::span<const Float4> positions) const {
  std::vector<Box> boxes;
  boxes.reserve(patches_.size());
  for (const Patch& patch : patches_) {
    Float4 low = positions[vertices_[patch.vertices.begin]];
    Float4 high = low;
    for (int i = patch.vertices.begin + 1; i < patch.vertices.end; ++i) {
      low = min(low, positions[vertices_[i]]);
      high = max(high, positions[vertices_[i]]);
    }
    boxes.push_back({low, high});
  }
  return boxes;
}

std::optional<SurfacePoint> PickPatches::pick(const Ray& ray, std::span<const Float4> positions,
                                              std::span<const Box> boxes) const {
  const glm::dvec3 inverse_direction = 1.0 / ray.direction;
  NearestHit opaque(ray);
  NearestHit glass(ray);
  for (std::size_t index = 0; index < patches_.size(); ++index) {
    if (!crosses(boxes[index], ray.origin, inverse_direction)) continue;
    const Patch& patch = patches_[index];
    NearestHit& nearest = patch.glass ? glass : opaque;
    for (int i = patch.triangles.begin; i < patch.triangles.end; ++i) {
      const glm::ivec3 t = triangles_[i];
      nearest.consider(patch.body, t,
                       {to_dvec3(positions[t.x]), to_dvec3(positions[t.y]), to_dvec3(positions[t.z])},
                       patch.kind != BodyKind::solid);
    }
  }
  return opaque.point() ? opaque.point() : glass.point();
}

}  // namespace pliant
