#include "engine/mesh/shapes/grid.hpp"
#include "engine/mesh/shapes/shapes.hpp"

namespace pliant {
namespace {

glm::dvec3 box_cells(const BoxShape& box, double detail) {
  const glm::dvec3 cells(scaled_cells(box.cells.x, detail), scaled_cells(box.cells.y, detail),
                         scaled_cells(box.cells.z, detail));
  check_tet_count(tets_per_grid_cell * cells.x * cells.y * cells.z);
  return cells;
}

}  // namespace

double count_box_tets(const BoxShape& box, double detail) {
  const glm::dvec3 cells = box_cells(box, detail);
  return tets_per_grid_cell * cells.x * cells.y * cells.z;
}

TetMesh generate_box(const BoxShape& box, double detail) {
  const glm::dvec3 cells = box_cells(box, detail);
  GridPlanes planes;
  for (int axis = 0; axis < 3; ++axis) {
    for (int plane = 0; plane <= cells[axis]; ++plane) {
      planes[axis].push_back((plane - cells[axis] / 2) / cells[axis] * box.size[axis]);
    }
  }
  return fill_grid(planes, [](glm::ivec3) { return true; });
}

}  // namespace pliant
