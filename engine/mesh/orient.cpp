#include "engine/mesh/orient.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/mesh/edges.hpp"
#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

struct Neighbour {
  int triangle = 0;
  int agreement = 1;  ///< -1 if it faces the other way.
};

using Neighbours = std::vector<std::vector<Neighbour>>;

Neighbours find_neighbours(std::span<const glm::ivec3> triangles) {
  Neighbours neighbours(triangles.size());
  for_each_edge(triangles, [&](std::span<const HalfEdge> sides) {
    if (sides.size() != 2) return;
    const int agreement = sides[0].from == sides[1].to ? 1 : -1;
    neighbours[sides[0].triangle].push_back({sides[1].triangle, agreement});
    neighbours[sides[1].triangle].push_back({sides[0].triangle, agreement});
  });
  return neighbours;
}

/// The triangles joined to `seed`. Sets their `sides`, which were 0, to 1 where they face as it does, else
/// -1.
std::vector<int> grow_piece(const Neighbours& neighbours, int seed, std::vector<int>& sides) {
  std::vector<int> piece{seed};
  sides[seed] = 1;
  for (std::size_t next = 0; next < piece.size(); ++next) {
    const int reached = piece[next];
    for (const auto [triangle, agreement] : neighbours[reached]) {
      if (sides[triangle] != 0) continue;
      sides[triangle] = agreement * sides[reached];
      piece.push_back(triangle);
    }
  }
  return piece;
}

}  // namespace

void orient_triangles(BodyMesh& mesh) {
  const Neighbours neighbours = find_neighbours(mesh.triangles);
  std::vector<int> sides(mesh.triangles.size());
  for (int seed = 0; seed < std::ssize(sides); ++seed) {
    if (sides[seed] != 0) continue;
    const std::vector<int> piece = grow_piece(neighbours, seed, sides);
    const bool closed = std::ranges::all_of(piece, [&](int i) { return neighbours[i].size() == 3; });
    const glm::dvec3 origin = mesh.positions[mesh.triangles[seed].x];
    double vote = 0;  // Its signed volume or its signed area, to a factor.
    for (const int i : piece) {
      const glm::dvec3 normal = area_normal(mesh.positions, mesh.triangles[i]);
      const glm::dvec3 arm = mesh.positions[mesh.triangles[i].x] - origin;
      vote += sides[i] * (closed ? glm::dot(normal, arm) : glm::length(normal));
    }
    for (const int i : piece) {
      if ((sides[i] < 0) != (vote < 0)) std::swap(mesh.triangles[i].y, mesh.triangles[i].z);
    }
  }
}

}  // namespace pliant
