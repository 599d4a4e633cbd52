#include "engine/mesh/warps.hpp"

#include <algorithm>
#include <iterator>

#include "engine/mesh/adjacency.hpp"
#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

using Face = std::span<const OutputSurface::Corner>;

/// A direction counts where this much of it lies in a triangle's plane.
constexpr double least_share = 0.1;

std::vector<Face> faces_with_uvs(const OutputSurface& output) {
  std::vector<Face> faces;
  Face rest = output.corners;
  for (const int size : output.face_sizes) {
    const Face face = rest.first(size);
    if (std::ranges::all_of(face, [](auto corner) { return corner.uv >= 0; })) faces.push_back(face);
    rest = rest.subspan(size);
  }
  return faces;
}

/// The mean of ∂x/∂u over a polygon, to a positive factor: by Green's theorem, ∮ x dv over ∮ u dv.
glm::dvec3 u_direction(const BodyMesh& mesh, Face face) {
  const auto position = [&](std::size_t i) { return mesh.positions[mesh.output.vertices[face[i].vertex]]; };
  const auto uv = [&](std::size_t i) { return mesh.output.uvs[face[i % face.size()].uv]; };
  glm::dvec3 direction(0);
  double area = 0;
  for (std::size_t i = 1; i < face.size(); ++i) {
    const double rise = uv(i + 1).y - uv(i - 1).y;
    direction += rise * (position(i) - position(0));
    area += rise * (uv(i).x - uv(0).x);
  }
  return area * direction;
}

}  // namespace

std::vector<glm::dvec3> find_warps(const BodyMesh& mesh) {
  const std::vector<Face> faces = faces_with_uvs(mesh.output);
  const Lists faces_at = make_lists(std::ssize(mesh.positions), [&](auto visit) {
    for (int face = 0; face < std::ssize(faces); ++face) {
      for (const auto corner : faces[face]) visit(mesh.output.vertices[corner.vertex], face);
    }
  });

  std::vector<glm::dvec3> warps;
  for (const glm::ivec3& triangle : mesh.triangles) {
    // A triangle does not record the polygon that it was cut from, but has the most corners on it.
    const auto shared_corners = [&](int face) {
      return std::ranges::binary_search(faces_at[triangle.y], face) +
             std::ranges::binary_search(faces_at[triangle.z], face);
    };
    const std::span<const int> near = faces_at[triangle.x];
    const glm::dvec3 along_u =
        near.empty() ? glm::dvec3(0) : u_direction(mesh, faces[std::ranges::max(near, {}, shared_corners)]);
    const glm::dvec3 normal = glm::normalize(area_normal(mesh.positions, triangle));
    glm::dvec3 in_plane(0);
    for (const glm::dvec3& wanted : {along_u, glm::dvec3(1, 0, 0), glm::dvec3(0, 0, 1)}) {
      in_plane = wanted - glm::dot(wanted, normal) * normal;
      if (glm::length(in_plane) > least_share * glm::length(wanted)) break;
    }
    warps.push_back(glm::normalize(in_plane));
  }
  return warps;
}

}  // namespace pliant
