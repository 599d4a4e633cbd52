#include "engine/rig/carry_weights.hpp"

#include <algorithm>

#include "engine/cage/surface_tree.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/mesh/triangulate.hpp"

namespace pliant {
namespace {

/// Shares of a triangle below this are rounding errors.
constexpr double rounding = 1e-9;

/// Those that have an area. Their indices are the file's.
std::vector<glm::ivec3> triangles_of(const OutputSurface& faces, std::span<const glm::dvec3> points) {
  std::vector<glm::ivec3> triangles;
  auto corner = faces.corners.begin();
  for (const int size : faces.face_sizes) {
    std::vector<int> polygon(size);
    for (int& vertex : polygon) vertex = (corner++)->vertex;
    for (const glm::ivec3& triangle : triangulate(points, polygon)) {
      if (glm::length(area_normal(points, triangle)) > 0) triangles.push_back(triangle);
    }
  }
  return triangles;
}

std::vector<Influence> mix(const SkinWeights& weights, glm::ivec3 triangle, const glm::dvec3& shares) {
  std::vector<Influence> mixed;
  for (int corner = 0; corner < 3; ++corner) {
    if (shares[corner] < rounding) continue;
    for (const auto& [joint, weight] : weights[triangle[corner]]) {
      const auto found = std::ranges::find(mixed, joint, &Influence::joint);
      Influence& sum = found != mixed.end() ? *found : mixed.emplace_back(Influence{joint, 0});
      sum.weight += static_cast<float>(shares[corner]) * weight;
    }
  }
  return mixed;
}

}  // namespace

SkinWeights carry_weights(const BodyMesh& mesh, std::span<const glm::dvec3> positions) {
  const std::vector<glm::dvec3> points = output_positions(mesh, positions);
  const SurfaceTree surface(points, triangles_of(mesh.output, points));
  SkinWeights weights;
  for (const glm::dvec3& position : positions) {
    const SurfaceTree::Foot foot = surface.nearest(position);
    weights.push_back(mix(mesh.output.character->weights, foot.triangle, foot.weights));
  }
  return weights;
}

}  // namespace pliant
