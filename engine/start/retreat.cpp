#include "engine/start/retreat.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <iterator>
#include <vector>

#include "engine/geometry/inward_offset.hpp"
#include "engine/geometry/surface_patches.hpp"
#include "engine/geometry/triangle_tree.hpp"
#include "engine/mesh/tet_mesh.hpp"

namespace pliant {
namespace {

/// In depths. The tip of a needle would otherwise run visibly far along it.
constexpr double longest_move = 10;

/// The fraction of its volume that every tet keeps.
constexpr double least_volume = 0.5;

struct Move {
  glm::dvec3 whole{0};  ///< What reaches the vertex's depth.
  double fraction = 1;  ///< The part of it that is taken.
};

std::vector<double> patch_depths(const BodyMesh& mesh, std::span<const double> depths) {
  const std::vector<int> patches = surface_patches(mesh, [&](int vertex) { return depths[vertex] > 0; });
  std::vector<double> greatest(depths.size());
  for (int vertex = 0; vertex < std::ssize(depths); ++vertex) {
    greatest[patches[vertex]] = std::max(greatest[patches[vertex]], depths[vertex]);
  }
  for (int vertex = 0; vertex < std::ssize(depths); ++vertex) greatest[vertex] = greatest[patches[vertex]];
  return greatest;
}

std::vector<Move> inward_moves(const BodyMesh& mesh, std::span<const double> depths) {
  std::vector<std::vector<glm::dvec3>> normals(depths.size());
  for (const glm::ivec3& triangle : mesh.triangles) {
    for (const int vertex : {triangle.x, triangle.y, triangle.z}) {
      if (depths[vertex] == 0) continue;
      const auto [a, b, c] = corners_of(mesh.positions, triangle);
      normals[vertex].push_back(glm::normalize(glm::cross(c - a, b - a)));
    }
  }
  std::vector<Move> moves(depths.size());
  for (int vertex = 0; vertex < std::ssize(depths); ++vertex) {
    if (normals[vertex].empty()) continue;
    const glm::dvec3 offset = inward_offset(normals[vertex]);
    moves[vertex] = {offset * depths[vertex], longest_move / std::max(glm::length(offset), longest_move)};
  }
  return moves;
}

}  // namespace

double retreat_surface(const BodyMesh& mesh, std::span<const double> depths,
                       std::span<glm::dvec3> positions) {
  std::vector<Move> moves = inward_moves(mesh, patch_depths(mesh, depths));
  const auto apply_move = [&](int vertex) {
    if (depths[vertex] == 0) return;
    positions[vertex] = mesh.positions[vertex] + moves[vertex].fraction * moves[vertex].whole;
  };
  for (int vertex = 0; vertex < std::ssize(depths); ++vertex) apply_move(vertex);

  std::vector<glm::ivec4> changed_tets;
  std::ranges::copy_if(mesh.tets, std::back_inserter(changed_tets), [&](glm::ivec4 tet) {
    return depths[tet.x] + depths[tet.y] + depths[tet.z] + depths[tet.w] > 0;
  });
  // This ends, because a tet whose corners hardly move keeps its volume.
  for (bool crushed = true; crushed;) {
    crushed = false;
    for (const glm::ivec4& tet : changed_tets) {
      const double volume = signed_volume(corners_of(positions, tet));
      const double before =
          signed_volume(corners_of(mesh.positions, tet));  // A deformed tet may be inverted.
      if (before - volume <= (1 - least_volume) * std::abs(before)) continue;
      crushed = true;
      // Tets that share a corner would halve it once each, so halve only the corners furthest along.
      double furthest = 0;
      for (const int vertex : {tet.x, tet.y, tet.z, tet.w}) {
        if (depths[vertex] > 0) furthest = std::max(furthest, moves[vertex].fraction);
      }
      for (const int vertex : {tet.x, tet.y, tet.z, tet.w}) {
        if (depths[vertex] > 0) moves[vertex].fraction = std::min(moves[vertex].fraction, furthest / 2);
        apply_move(vertex);
      }
    }
  }
  return std::ranges::min(moves, {}, &Move::fraction).fraction;
}

}  // namespace pliant
