#include "engine/mesh/shapes/thin_shapes.hpp"

#include <fmt/core.h>

#include <array>
#include <functional>
#include <numbers>
#include <numeric>

#include "engine/error.hpp"
#include "engine/mesh/shapes/shapes.hpp"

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

}  // namespace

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

}  // namespace pliant
