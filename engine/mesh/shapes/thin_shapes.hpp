#pragma once

#include "engine/mesh/body_mesh.hpp"
#include "engine/mesh/shape.hpp"

// The generated surfaces, centred on the origin, with UVs from 0 to 1. `detail` scales their cells. Each
// throws InputError, before it allocates, if it would pass `max_triangles`.
namespace pliant {

/// The most triangles that a generated surface may have.
inline constexpr int max_triangles = 20'000'000;

BodyMesh generate_sheet(const SheetShape& sheet, double detail);
BodyMesh generate_tube(const TubeShape& tube, double detail);
BodyMesh generate_knot(const KnotShape& knot, double detail);

}  // namespace pliant
