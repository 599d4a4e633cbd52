#pragma once

#include "engine/mesh/body_mesh.hpp"
#include "engine/progress.hpp"

namespace pliant {

/// Fills a welded surface with about `tets` tets, or as few as its triangles allow. Whichever way its faces
/// point, a place is solid if it lies within an odd number of shells. Its vertices keep their numbers, and
/// its `output` is kept. Throws InputError.
BodyMesh fill_surface(BodyMesh surface, double tets, const Progress& progress = {});

}  // namespace pliant
