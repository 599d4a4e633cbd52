#pragma once

#include <boost/pending/disjoint_sets.hpp>
#include <functional>
#include <vector>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// For each vertex, one vertex that stands for its patch: the `included` vertices that a path of surface
/// edges joins to it without leaving them. Any other vertex stands for itself.
inline std::vector<int> surface_patches(const BodyMesh& mesh, const std::function<bool(int)>& included) {
  boost::disjoint_sets_with_storage<> sets(mesh.positions.size());
  for (const glm::ivec3& triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const int from = triangle[corner];
      const int to = triangle[(corner + 1) % 3];
      if (included(from) && included(to)) sets.union_set(from, to);
    }
  }
  std::vector<int> patches(mesh.positions.size());
  for (int vertex = 0; vertex < std::ssize(patches); ++vertex)
    patches[vertex] = static_cast<int>(sets.find_set(vertex));
  return patches;
}

}  // namespace pliant
