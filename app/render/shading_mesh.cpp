#include "app/render/shading_mesh.hpp"

#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <unordered_map>
#include <utility>

#include "app/render/cut_surface.hpp"
#include "app/render/glass.hpp"
#include "app/render/insight.hpp"

// Corner c is vertex c % 3 of triangle c / 3, and also names the edge that leaves it.
namespace pliant {
namespace {

constexpr double crease_angle = glm::radians(70.0);

struct Skin {
  std::span<const glm::dvec3> positions;
  std::span<const glm::ivec3> triangles;
};

int next(int corner) { return corner - corner % 3 + (corner + 1) % 3; }

int vertex_at(const Skin& mesh, int corner) { return mesh.triangles[corner / 3][corner % 3]; }

glm::dvec3 normal_at(const Skin& mesh, int corner) {
  const glm::ivec3 triangle = mesh.triangles[corner / 3];
  const glm::dvec3 origin = mesh.positions[triangle[0]];
  return glm::normalize(
      glm::cross(mesh.positions[triangle[1]] - origin, mesh.positions[triangle[2]] - origin));
}

/// For each edge, the one that runs against it in a neighbouring triangle; -1 at creases and open edges.
std::vector<int> smooth_twins(const Skin& mesh) {
  std::vector<int> twins(3 * mesh.triangles.size(), -1);
  std::unordered_map<std::pair<int, int>, int, boost::hash<std::pair<int, int>>> unmatched;
  for (int edge = 0; edge < std::ssize(twins); ++edge) {
    const int from = vertex_at(mesh, edge);
    const int to = vertex_at(mesh, next(edge));
    const auto twin = unmatched.extract({to, from});
    if (twin.empty()) {
      unmatched[{from, to}] = edge;
    } else if (glm::dot(normal_at(mesh, edge), normal_at(mesh, twin.mapped())) > std::cos(crease_angle)) {
      twins[edge] = twin.mapped();
      twins[twin.mapped()] = edge;
    }
  }
  return twins;
}

/// The corners around a vertex that no crease separates from `corner`.
std::vector<int> fan_around(int corner, const std::vector<int>& twins) {
  std::vector<int> fan{corner};
  for (int edge = twins[corner]; edge >= 0; edge = twins[fan.back()]) {
    if (next(edge) == corner) return fan;
    fan.push_back(next(edge));
  }
  // The fan is open, so the rest of it lies the other way round.
  for (int other = twins[next(next(corner))]; other >= 0; other = twins[next(next(other))])
    fan.push_back(other);
  return fan;
}

template <class T>
int count(const std::vector<T>& items) {
  return static_cast<int>(items.size());
}

/// Each corner is a fan of its own, so the faces are flat.
void append_section(ShadingMesh& shading, int first_vertex, std::span<const glm::ivec3> section) {
  for (const glm::ivec3& face : section) {
    const glm::ivec3 positions = face + first_vertex;
    for (int corner = 0; corner < 3; ++corner) {
      shading.indices.push_back(count(shading.vertices));
      shading.vertices.push_back({positions[corner], count(shading.fans), count(shading.fans) + 1});
      shading.fans.emplace_back(positions[(corner + 1) % 3], positions[(corner + 2) % 3]);
    }
  }
}

void append_part(ShadingMesh& shading, ShadingMesh::Part part, int first_vertex, const Skin& skin,
                 std::span<const glm::ivec3> section) {
  const std::vector<int> twins = smooth_twins(skin);
  const auto position = [&](int corner) { return first_vertex + vertex_at(skin, corner); };

  std::vector<int> shading_vertex(twins.size(), -1);
  for (int corner = 0; corner < count(twins); ++corner) {
    if (shading_vertex[corner] >= 0) continue;
    const int fan_begin = count(shading.fans);
    for (const int member : fan_around(corner, twins)) {
      shading_vertex[member] = count(shading.vertices);
      shading.fans.emplace_back(position(next(member)), position(next(next(member))));
    }
    shading.vertices.push_back({position(corner), fan_begin, count(shading.fans)});
  }

  const int triangles_begin = count(shading.indices);
  shading.indices.insert(shading.indices.end(), shading_vertex.begin(), shading_vertex.end());
  const int section_begin = count(shading.indices);
  append_section(shading, first_vertex, section);
  const int creases_begin = count(shading.indices);
  for (int edge = 0; edge < count(twins); ++edge) {
    if (twins[edge] >= 0) continue;
    shading.indices.insert(shading.indices.end(), {shading_vertex[edge], shading_vertex[next(edge)]});
  }
  part.triangles = {triangles_begin, section_begin};
  part.section = {section_begin, creases_begin};
  part.creases = {creases_begin, count(shading.indices)};
  shading.parts.push_back(part);
}

void append_embedded(ShadingMesh& shading, ShadingMesh::Part part, const Body& body) {
  const int first = shading.position_count + count(shading.embedded);
  std::vector<glm::dvec3> rest;
  for (const EmbeddedSurface::Point& point : body.mesh.embedded.points) {
    rest.push_back(point.among([&](int vertex) { return body.mesh.positions[vertex]; }));
    shading.embedded.push_back({point.tet + body.first_vertex, point.weights});
  }
  part.open = true;
  append_part(shading, part, first, {rest, body.mesh.embedded.triangles}, {});
}

}  // namespace

ShadingMesh build_shading_mesh(const Model& model, const std::optional<Cut>& cut, bool embedded) {
  ShadingMesh shading;
  shading.position_count = model.vertex_count;
  for (int index = 0; index < count(model.bodies); ++index) {
    const Body& body = model.bodies[index];
    ShadingMesh::Part part{model.description.bodies[index].kind, body_colour(model, index)};
    part.glass = is_glass(model, index);
    part.open = !body.is_soft() && !part.glass;
    if (embedded && !cut && !body.mesh.embedded.points.empty()) {
      append_embedded(shading, part, body);
      continue;
    }
    const CutSurface surface = cut && part.kind == BodyKind::solid ? cut_surface(body.mesh, *cut)
                                                                   : CutSurface{body.mesh.triangles, {}};
    append_part(shading, part, body.first_vertex, {body.mesh.positions, surface.skin}, surface.section);
  }
  return shading;
}

}  // namespace pliant
