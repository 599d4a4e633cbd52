#pragma once

#include "engine/mesh/body_mesh.hpp"
#include "engine/mesh/shape.hpp"

// The generated surfaces, centred on the origin, with UVs from 0 to 1. `detail` scales their cells. Each
// throws InputError, before it allocates, if it would pass `max_triangles`.
namespace pliant {

/// Those of a sheet, tube or knot with these cells, unless a tube needs a few more. It throws likewise.
double count_grid_triangles(glm::ivec2 cells, double detail);

BodyMesh generate_sheet(const SheetShape& sheet, double detail);
BodyMesh generate_tube(const TubeShape& tube, double detail);
BodyMesh generate_knot(const KnotShape& knot, double detail);

}  // namespace pliant
