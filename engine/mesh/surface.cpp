#include "engine/mesh/surface.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <iterator>
#include <map>
#include <unordered_set>
#include <utility>

#include "engine/error.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/compact.hpp"
#include "engine/mesh/triangulate.hpp"

namespace pliant {
namespace {

/// Lengths below this fraction of the surface's size are rounding errors.
constexpr double resolution = 1e-9;

using Triangles = std::vector<glm::ivec3>;

/// For each vertex of a face, the first in the file at its place; -1 for a vertex of no face.
std::vector<int> first_at_same_place(const PolygonMesh& polygons, const Bounds& bounds) {
  std::vector<int> first(polygons.positions.size(), -1);
  for (const OutputSurface::Corner& corner : polygons.faces.corners) first[corner.vertex] = 0;
  std::vector<std::pair<std::array<double, 3>, int>> places;
  for (int vertex = 0; vertex < std::ssize(first); ++vertex) {
    if (first[vertex] < 0) continue;
    const glm::dvec3 place =
        glm::round((polygons.positions[vertex] - bounds.min) / (resolution * bounds.diagonal()));
    places.push_back({{place.x, place.y, place.z}, vertex});
  }
  std::ranges::sort(places);
  for (std::size_t i = 0; i < places.size(); ++i)
    first[places[i].second] =
        i > 0 && places[i].first == places[i - 1].first ? first[places[i - 1].second] : places[i].second;
  return first;
}

struct LeftOut {
  std::size_t repeated = 0;
  std::size_t without_area = 0;
};

Triangles distinct_triangles(const PolygonMesh& polygons, const std::vector<int>& welded, LeftOut& left_out) {
  Triangles triangles;
  std::unordered_set<std::vector<int>, boost::hash<std::vector<int>>> seen(polygons.faces.face_sizes.size());
  auto corner = polygons.faces.corners.begin();
  for (const int size : polygons.faces.face_sizes) {
    std::vector<int> polygon;
    for (int i = 0; i < size; ++i, ++corner) polygon.push_back(welded[corner->vertex]);
    polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
    if (polygon.front() == polygon.back()) polygon.pop_back();

    std::vector<int> sorted = polygon;
    std::ranges::sort(sorted);
    if (polygon.size() < 3 || !seen.insert(std::move(sorted)).second) {
      ++(polygon.size() < 3 ? left_out.without_area : left_out.repeated);
      continue;
    }
    for (const glm::ivec3& triangle : triangulate(polygons.positions, polygon)) {
      std::vector corners{triangle.x, triangle.y, triangle.z};
      std::ranges::sort(corners);
      if (std::ranges::adjacent_find(corners) == corners.end() &&
          (polygon.size() == 3 || seen.insert(corners).second))
        triangles.push_back(triangle);
    }
  }
  return triangles;
}

/// The same triangle, turned so that its longest edge runs from x to y.
glm::ivec3 longest_edge_first(std::span<const glm::dvec3> positions, glm::ivec3 t) {
  const std::array turns = {t, glm::ivec3(t.y, t.z, t.x), glm::ivec3(t.z, t.x, t.y)};
  return std::ranges::max(
      turns, {}, [&](glm::ivec3 turned) { return glm::distance(positions[turned.x], positions[turned.y]); });
}

/// A triangle whose corners are in line closes the crack where a vertex lies on a neighbour's edge. Splitting
/// that neighbour at the vertex closes it just as well.
void dissolve_flat_triangles(std::span<const glm::dvec3> positions, Triangles& triangles, double least_height,
                             LeftOut& left_out) {
  std::map<std::pair<int, int>, int> splits;  // From an edge to the vertex on it.
  left_out.without_area += std::erase_if(triangles, [&](glm::ivec3 triangle) {
    const glm::ivec3 t = longest_edge_first(positions, triangle);
    const glm::dvec3 along = glm::normalize(positions[t.y] - positions[t.x]);
    if (glm::length(glm::cross(along, positions[t.z] - positions[t.x])) > least_height) return false;
    splits.emplace(std::minmax(t.x, t.y), t.z);
    return true;
  });
  for (std::size_t i = 0; i < triangles.size() && !splits.empty(); ++i) {
    for (int edge = 0; edge < 3;) {
      const glm::ivec3 t = triangles[i];
      const int next = (edge + 1) % 3;
      const auto split = splits.extract(std::minmax(t[edge], t[next]));
      if (split.empty()) {
        ++edge;
        continue;
      }
      triangles.push_back(t);
      triangles.back()[edge] = triangles[i][next] = split.mapped();
    }
  }
}

}  // namespace

BodyMesh welded_surface(PolygonMesh polygons) {
  Bounds bounds;
  for (const OutputSurface::Corner& corner : polygons.faces.corners)
    bounds.include(polygons.positions[corner.vertex]);

  BodyMesh surface;
  std::vector<int> welded;
  LeftOut left_out;
  if (std::isnormal(bounds.diagonal())) {
    welded = first_at_same_place(polygons, bounds);
    surface.triangles = distinct_triangles(polygons, welded, left_out);
    dissolve_flat_triangles(polygons.positions, surface.triangles, resolution * bounds.diagonal(), left_out);
  }
  if (surface.triangles.empty())
    throw InputError("none of its faces has a usable area; check its coordinates");

  const auto note = [&](std::size_t count, const char* fault) {
    if (count > 0)
      surface.notes.push_back(fmt::format("left out {} {} {}", count, count == 1 ? "face" : "faces", fault));
  };
  note(left_out.repeated, "that had come before");
  note(left_out.without_area, "without area");
  surface.positions = std::move(polygons.positions);
  const std::vector<int> new_index = drop_unused_vertices(surface.positions, surface.triangles);
  surface.output = std::move(polygons.faces);
  // A vertex that is in no triangle only holds its place in the order, so it may follow any.
  for (const int vertex : welded)
    surface.output.vertices.push_back(vertex < 0 ? 0 : std::max(new_index[vertex], 0));
  return surface;
}

}  // namespace pliant
