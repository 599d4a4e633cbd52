#include "engine/mesh/shapes/thin_shapes.hpp"

#include <fmt/core.h>

#include <array>
#include <functional>
#include <numbers>
#include <numeric>

#include "engine/error.hpp"
#include "engine/mesh/polyline.hpp"
#include "engine/mesh/shapes/shapes.hpp"
#include "engine/mesh/surface.hpp"

namespace pliant {
namespace {

/// Whether a grid's side at u = 1 is its side at u = 0.
enum class Sides { open, joined };

glm::ivec2 grid_cells(glm::ivec2 cells, double detail) {
  const glm::dvec2 scaled(scaled_cells(cells.x, detail), scaled_cells(cells.y, detail));
  if (const double count = 2 * scaled.x * scaled.y; count > max_triangles) {
    throw InputError(
        fmt::format("it would have {:.3g} triangles, and the limit is {}; lower its cells or detail", count,
                    max_triangles));
  }
  return {scaled};
}

/// The image of the unit square, facing along ∂/∂u × ∂/∂v. Its diagonals alternate, so that it bends and
/// shears alike both ways.
BodyMesh grid_surface(glm::ivec2 cells, Sides sides, const std::function<glm::dvec3(glm::dvec2)>& point_at) {
  BodyMesh mesh;
  const int columns = sides == Sides::joined ? cells.x : cells.x + 1;
  for (int row = 0; row <= cells.y; ++row) {
    for (int column = 0; column <= cells.x; ++column) {
      const glm::dvec2 uv = mesh.output.uvs.emplace_back(glm::dvec2(column, row) / glm::dvec2(cells));
      if (column < columns) mesh.positions.push_back(point_at(uv));
    }
  }
  for (int row = 0; row < cells.y; ++row) {
    for (int column = 0; column < cells.x; ++column) {
      const std::array<glm::ivec2, 4> around = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
      for (const int half : {0, 2}) {
        glm::ivec3& triangle = mesh.triangles.emplace_back();
        for (int corner = 0; corner < 3; ++corner) {
          const glm::ivec2 node = glm::ivec2(column, row) + around[((row + column) % 2 + half + corner) % 4];
          triangle[corner] = node.y * columns + node.x % columns;
          mesh.output.corners.push_back({triangle[corner], node.y * (cells.x + 1) + node.x});
        }
      }
    }
  }
  mesh.output.face_sizes.assign(mesh.triangles.size(), 3);
  mesh.output.vertices.resize(mesh.positions.size());
  std::iota(mesh.output.vertices.begin(), mesh.output.vertices.end(), 0);
  return mesh;
}

/// A trefoil is cut open at its lower lobe, and each end bends outwards into a straight tail.
Polyline knot_path(const KnotShape& knot) {
  constexpr double trefoil_breadth = 5.5;
  constexpr double top = 2.0625;
  constexpr double tail_height = -3.2;  // Low enough that the ribbon turns no more sharply than in the loop.
  constexpr double cut = std::numbers::pi - 0.7;  // Just past the last crossing.
  constexpr int samples = 4096;
  const auto trefoil = [](double t) {
    return glm::dvec3(std::sin(t) + 2 * std::sin(2 * t), std::cos(t) - 2 * std::cos(2 * t), -std::sin(3 * t));
  };
  // The half from the middle to the end at -x. The other is the same, turned about y.
  std::vector<glm::dvec3> half;
  for (int i = 1; i <= samples; ++i) half.push_back(trefoil(cut * i / samples));
  const glm::dvec3 heading = glm::normalize(half.back() - half[samples - 2]);
  const std::array<glm::dvec3, 4> bend = {
      {half.back(), half.back() + 1.4 * heading, {-2.4, tail_height, 0}, {-4, tail_height, 0}}};
  for (int i = 1; i <= samples; ++i) {
    const double t = static_cast<double>(i) / samples;
    const double s = 1 - t;
    half.push_back(s * s * s * bend[0] + 3 * s * t * (s * bend[1] + t * bend[2]) + t * t * t * bend[3]);
  }
  const double unit = knot.loop / trefoil_breadth;
  half.emplace_back(-knot.length / 2 / unit, tail_height, 0);

  std::vector<glm::dvec3> points(half.rbegin(), half.rend());
  for (const glm::dvec3& point : half) points.emplace_back(-point.x, point.y, -point.z);
  for (glm::dvec3& point : points) point = unit * (point - glm::dvec3(0, (top + tail_height) / 2, 0));
  return Polyline(std::move(points));
}

}  // namespace

double count_grid_triangles(glm::ivec2 cells, double detail) {
  const glm::dvec2 scaled = grid_cells(cells, detail);
  return 2 * scaled.x * scaled.y;
}

BodyMesh generate_sheet(const SheetShape& sheet, double detail) {
  return grid_surface(grid_cells(sheet.cells, detail), Sides::open, [&](glm::dvec2 uv) {
    return glm::dvec3((uv.x - 0.5) * sheet.size.x, 0, (0.5 - uv.y) * sheet.size.y);
  });
}

BodyMesh generate_tube(const TubeShape& tube, double detail) {
  glm::ivec2 cells = grid_cells(tube.cells, detail);
  cells.x = std::max(4, cells.x + cells.x % 2);  // Even, so that the diagonals alternate all the way round.
  return grid_surface(cells, Sides::joined, [&](glm::dvec2 uv) {
    const double radius = std::lerp(tube.radii.y, tube.radii.x, uv.y);
    const double angle = 2 * std::numbers::pi * uv.x;
    return glm::dvec3(radius * std::sin(angle), (uv.y - 0.5) * tube.length, radius * std::cos(angle));
  });
}

BodyMesh generate_knot(const KnotShape& knot, double detail) {
  const glm::ivec2 cells = grid_cells(knot.cells, detail);
  const Polyline path = knot_path(knot);
  const double half_cell = 0.5 / cells.x;
  return grid_surface(cells, Sides::open, [&](glm::dvec2 uv) {
    const glm::dvec3 tangent =
        glm::normalize(path.point_at(uv.x + half_cell) - path.point_at(uv.x - half_cell));
    const glm::dvec3 across = glm::normalize(tangent.z * tangent - glm::dvec3(0, 0, 1));
    return path.point_at(uv.x) + (uv.y - 0.5) * knot.width * across;
  });
}

}  // namespace pliant
