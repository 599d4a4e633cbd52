// Cloth has no inside to retreat into, and a dent would stay in its rest shape. So the whole of it moves, by
// the first of a few small, smooth offsets that leaves it clear.
#include "engine/start/part_cloth.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "engine/geometry/enclosure.hpp"
#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

struct Offset {
  double up = 0;
  double front = 0;
  double inward = 0;  ///< Frees a border that abuts something.
};

/// Up comes first, as cloth that touches something mostly lies on it.
constexpr auto offsets = std::to_array<Offset>({{1, 0, 0},
                                                {0, 1, 0},
                                                {0, -1, 0},
                                                {0, 0, 1},
                                                {1, 1, 0},
                                                {1, -1, 0},
                                                {1, 0, 1},
                                                {0, 1, 1},
                                                {0, -1, 1},
                                                {1, 1, 1},
                                                {1, -1, 1}});

/// Zero where the faces cancel.
std::vector<glm::dvec3> vertex_normals(const BodyMesh& mesh) {
  std::vector<glm::dvec3> normals(mesh.positions.size(), glm::dvec3(0));
  for (const glm::ivec3& triangle : mesh.triangles) {
    for (const int vertex : {triangle.x, triangle.y, triangle.z})
      normals[vertex] += area_normal(mesh.positions, triangle);
  }
  for (glm::dvec3& normal : normals) {
    if (glm::length(normal) > 0) normal = glm::normalize(normal);
  }
  return normals;
}

struct Obstacles {
  std::optional<double> ground;
  std::vector<Party*> bodies;

  [[nodiscard]] bool are_clear_of(Party& cloth) const {
    const double clearance = least_clearance * cloth.gap;
    if (ground && cloth.tree.bounds().min.y - *ground < clearance) return false;
    return std::ranges::none_of(
        bodies, [&](Party* other) { return meeting_place(cloth, *other, clearance).has_value(); });
  }

  /// How many closed colliders it is in.
  [[nodiscard]] long count_round(const Party& cloth) const {
    return std::ranges::count_if(bodies, [&](Party* other) {
      return other->is_collider() && encloses(other->tree, cloth.positions[0]) && is_closed(other->mesh);
    });
  }
};

void shift(const Offset& offset, double length, std::span<const glm::dvec3> normals, Party& cloth) {
  const Bounds bounds = bounds_of(cloth.mesh.positions);
  const glm::dvec3 reach = glm::max((bounds.max - bounds.min) / 2.0, 100 * length);  // Shrinks by 1% at most.
  for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
    const glm::dvec3& point = cloth.mesh.positions[vertex];
    cloth.positions[vertex] = point + length * (glm::dvec3(0, offset.up, 0) + offset.front * normals[vertex] +
                                                offset.inward * (bounds.centre() - point) / reach);
  }
  cloth.rebuild_tree();
}

/// It may have to pass `layers` of cloth, each a gap beyond the last.
void shift_clear(Party& cloth, const Obstacles& obstacles, int layers) {
  const std::vector<glm::dvec3> normals = vertex_normals(cloth.mesh);
  for (const Offset& offset : offsets) {
    for (int gaps = 1; gaps <= layers + 1; ++gaps) {
      const auto clears = [&](const Offset& tried) {
        shift(tried, gaps * cloth.gap, normals, cloth);
        return obstacles.are_clear_of(cloth);
      };
      if (!clears(offset)) continue;
      // Cloth on a collider's wall is clear on either side of it, and belongs outside.
      const long depth = obstacles.count_round(cloth);
      if (depth > 0 &&
          !(clears({offset.up, -offset.front, offset.inward}) && obstacles.count_round(cloth) < depth))
        clears(offset);
      return;
    }
  }
  std::ranges::copy(cloth.mesh.positions, cloth.positions.begin());
  cloth.rebuild_tree();
  cloth.retreated = least_retreat;  // Cloth in folds may be near things on both sides, and still apart.
}

}  // namespace

void part_cloth(std::span<Party> parties, std::optional<double> ground) {
  // Layers share one gap, and all of them together stay within what a solid on top can retreat from.
  const auto count = static_cast<double>(std::ranges::count_if(parties, &Party::is_cloth));
  if (count == 0) return;
  double gap = std::numeric_limits<double>::infinity();
  Obstacles obstacles{ground, {}};
  for (Party& party : parties) {
    gap = std::min(gap, party.is_solid() ? party.gap / (4 * count) : party.gap);
    if (party.is_collider() || (party.is_cloth() && party.settled)) obstacles.bodies.push_back(&party);
  }
  int layers = 0;
  for (Party& cloth : parties) {
    if (!cloth.is_cloth() || cloth.settled) continue;
    cloth.gap = gap;
    if (!obstacles.are_clear_of(cloth)) shift_clear(cloth, obstacles, layers);
    obstacles.bodies.push_back(&cloth);
    ++layers;
  }
}

}  // namespace pliant
