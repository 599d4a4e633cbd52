#pragma once

#include <functional>
#include <numeric>
#include <vector>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// For each vertex, one vertex that stands for its patch: the `included` vertices that a path of surface
/// edges joins to it without leaving them. Any other vertex stands for itself.
inline std::vector<int> surface_patches(const BodyMesh& mesh, const std::function<bool(int)>& included) {
  std::vector<int> parent(mesh.positions.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](int vertex) {
    while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
  };
  for (const glm::ivec3& triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const int from = triangle[corner];
      const int to = triangle[(corner + 1) % 3];
      if (included(from) && included(to)) parent[root(to)] = root(from);
    }
  }
  for (int& entry : parent) entry = root(entry);
  return parent;
}

}  // namespace pliant
