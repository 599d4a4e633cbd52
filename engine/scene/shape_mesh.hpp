#pragma once

#include <optional>

#include "engine/mesh/body_mesh.hpp"
#include "engine/mesh/shape.hpp"
#include "engine/progress.hpp"

// From a shape to a mesh in the shape's own coordinates. Only a surface file or a thin shape sets `output`.
// Throws InputError.
namespace pliant {

/// `tets` is the aim for a shape that has no cells; `detail` scales the resolution of generated shapes.
/// Neither applies to a file of tets.
BodyMesh solid_mesh(const Shape& shape, std::optional<int> tets, double detail,
                    const Progress& progress = {});

/// Triangles alone; from a file, they need not be closed. A box or a sheet is flat at any resolution, so it
/// keeps its own cells at every detail.
BodyMesh collider_mesh(const Shape& shape, std::optional<int> tets, double detail);

/// About how many tets or triangles any of these makes on its way, without making them. A file counts as
/// `tets`. It throws if they are too many for one body.
double expected_elements(const Shape& shape, std::optional<int> tets, double detail, bool is_collider);

/// Any surface, or a solid shape's boundary, with its triangles facing one way.
BodyMesh cloth_mesh(const Shape& shape, std::optional<int> tets, double detail);

}  // namespace pliant
