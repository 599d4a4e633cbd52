#include "engine/mesh/sorted_faces.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <tuple>
#include <utility>

#include "engine/mesh/tet_mesh.hpp"

namespace pliant {
namespace {

template <typename Visitor>
void for_each_face(std::span<const glm::ivec4> tets, Visitor visit) {
  for (int tet = 0; tet < std::ssize(tets); ++tet) {
    for (const auto& [a, b, c] : tet_faces) {
      std::array<int, 3> face = {tets[tet][a], tets[tet][b], tets[tet][c]};
      std::rotate(face.begin(), std::ranges::min_element(face), face.end());
      const bool reversed = face[1] > face[2];
      if (reversed) std::swap(face[1], face[2]);
      visit(TetFace{face, tet, reversed});
    }
  }
}

constexpr auto comes_before = [](const TetFace& a, const TetFace& b) {
  return std::tie(a.vertices, a.tet) < std::tie(b.vertices, b.tet);
};

}  // namespace

std::vector<TetFace> sorted_faces(std::span<const glm::ivec4> tets) {
  int last_vertex = 0;
  for (const glm::ivec4& tet : tets) last_vertex = std::max({last_vertex, tet.x, tet.y, tet.z, tet.w});

  std::vector<TetFace> faces(4 * tets.size());
  if (std::ssize(faces) <
      last_vertex) {  // A few tets of a large mesh must not cost as much as all its vertices.
    auto next = faces.begin();
    for_each_face(tets, [&](const TetFace& face) { *next++ = face; });
    std::ranges::sort(faces, comes_before);
    return faces;
  }

  // A counting sort by the least vertex leaves only short runs to compare.
  std::vector<int> starts(last_vertex + 2);
  for_each_face(tets, [&](const TetFace& face) { ++starts[face.vertices[0]]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for_each_face(tets, [&](const TetFace& face) { faces[--starts[face.vertices[0]]] = face; });
  for (int vertex = 0; vertex <= last_vertex; ++vertex) {
    std::sort(faces.begin() + starts[vertex], faces.begin() + starts[vertex + 1], comes_before);
  }
  return faces;
}

}  // namespace pliant
