#include "engine/cage/face_outwards.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/cage/surface_tree.hpp"
#include "engine/geometry/surface_patches.hpp"
#include "engine/mesh/edges.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/mesh/orient.hpp"

namespace pliant {
namespace {

/// Of a piece, to tell whether all of it lies within others.
constexpr std::size_t most_samples = 64;

/// The triangles of each connected piece that has no border, unless that is the whole surface.
std::map<int, std::vector<int>> closed_pieces(const BodyMesh& surface) {
  const std::vector<int> patch = surface_patches(surface, [](int /*vertex*/) { return true; });
  std::map<int, std::vector<int>> pieces;
  for (int index = 0; index < std::ssize(surface.triangles); ++index)
    pieces[patch[surface.triangles[index].x]].push_back(index);
  if (pieces.size() == 1) return {};
  for_each_edge(surface.triangles, [&](std::span<const HalfEdge> sides) {
    if (sides.size() != 2) pieces.erase(patch[sides[0].from]);
  });
  return pieces;
}

void turn_over(glm::ivec3& triangle) { std::swap(triangle.y, triangle.z); }

}  // namespace

void face_outwards(BodyMesh& surface) {
  orient_triangles(surface);
  if (wound_volume(surface) < 0) {  // Only open pieces can make it so.
    std::ranges::for_each(surface.triangles, turn_over);
    orient_triangles(surface);
  }

  const std::map<int, std::vector<int>> pieces = closed_pieces(surface);
  if (pieces.empty()) return;
  const SurfaceTree tree(surface.positions, surface.triangles);
  const auto is_buried = [&](const glm::ivec3& t) {
    const glm::dvec3 normal = area_normal(surface.positions, t);
    const glm::dvec3 just_outside =
        (surface.positions[t.x] + surface.positions[t.y] + surface.positions[t.z]) / 3.0 +
        1e-3 * normal / std::sqrt(glm::length(normal));
    return std::lround(tree.winding(just_outside)) % 2 == 1;
  };
  for (const auto& [root, piece] : pieces) {
    bool buried = true;
    for (std::size_t sample = 0; buried && sample < piece.size(); sample += 1 + piece.size() / most_samples)
      buried = is_buried(surface.triangles[piece[sample]]);
    if (!buried) continue;
    for (const int index : piece) turn_over(surface.triangles[index]);
  }
}

}  // namespace pliant
