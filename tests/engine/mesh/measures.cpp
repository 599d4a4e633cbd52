#include "tests/engine/mesh/measures.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numeric>
#include <set>

#include "tests/support/intersection_oracle.hpp"

namespace pliant::test {
namespace {

std::vector<double> tet_volumes(const BodyMesh& mesh) {
  std::vector<double> volumes;
  for (const glm::ivec4& tet : mesh.tets) {
    const auto edge = [&](int corner) { return mesh.positions[tet[corner]] - mesh.positions[tet.x]; };
    volumes.push_back(glm::dot(glm::cross(edge(1), edge(2)), edge(3)) / 6);
  }
  return volumes;
}

glm::dvec3 area_vector(const BodyMesh& mesh, glm::ivec3 triangle) {
  const glm::dvec3& origin = mesh.positions[triangle.x];
  return glm::cross(mesh.positions[triangle.y] - origin, mesh.positions[triangle.z] - origin) / 2.0;
}

}  // namespace

double tet_volume(const BodyMesh& mesh) {
  const std::vector<double> volumes = tet_volumes(mesh);
  return std::accumulate(volumes.begin(), volumes.end(), 0.0);
}

double enclosed_volume(const BodyMesh& mesh) {
  double volume = 0;
  for (const glm::ivec3& triangle : mesh.triangles) {
    volume += glm::dot(mesh.positions[triangle.x] - mesh.positions[0], area_vector(mesh, triangle)) / 3;
  }
  return volume;
}

double surface_area(const BodyMesh& mesh) {
  double area = 0;
  for (const glm::ivec3& triangle : mesh.triangles) area += glm::length(area_vector(mesh, triangle));
  return area;
}

double least_dihedral_angle(const BodyMesh& mesh) {
  constexpr int edge_then_wings[6][4] = {{0, 1, 2, 3}, {0, 2, 1, 3}, {0, 3, 1, 2},
                                         {1, 2, 0, 3}, {1, 3, 0, 2}, {2, 3, 0, 1}};
  double cosine = -1;
  for (const glm::ivec4& tet : mesh.tets) {
    for (const auto& [a, b, c, d] : edge_then_wings) {
      cosine = std::max(cosine, glm::dot(glm::normalize(area_vector(mesh, {tet[a], tet[b], tet[c]})),
                                         glm::normalize(area_vector(mesh, {tet[a], tet[b], tet[d]}))));
    }
  }
  return glm::degrees(std::acos(cosine));
}

double largest_over_smallest_tet(const BodyMesh& mesh) {
  const auto [smallest, largest] = std::ranges::minmax(tet_volumes(mesh));
  return smallest > 0 ? largest / smallest : INFINITY;
}

std::optional<int> euler_characteristic(const BodyMesh& mesh) {
  std::set<int> vertices;
  std::set<std::pair<int, int>> edges;
  for (const glm::ivec3& triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      vertices.insert(triangle[corner]);
      if (!edges.emplace(triangle[corner], triangle[(corner + 1) % 3]).second) return std::nullopt;
    }
  }
  for (const auto& [from, to] : edges) {
    if (!edges.contains({to, from})) return std::nullopt;
  }
  return static_cast<int>(vertices.size() + mesh.triangles.size()) - static_cast<int>(edges.size() / 2);
}

std::optional<std::string> self_intersection(const BodyMesh& mesh) {
  Model model;
  model.description.bodies.emplace_back().name = "solid";
  model.bodies.emplace_back().mesh = mesh;
  model.vertex_count = static_cast<int>(mesh.positions.size());
  return find_intersection(model, mesh.positions);
}

}  // namespace pliant::test
