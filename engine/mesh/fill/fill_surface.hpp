#pragma once

#include <optional>

#include "engine/mesh/tet_mesh.hpp"
#include "engine/progress.hpp"

namespace pliant {

/// Fills a welded surface that is closed and clear of itself with about `tets` tets, or as few as its
/// triangles allow. Whichever way its faces point, a place is solid if it lies within an odd number of
/// shells. Its vertices keep their numbers. More than `most` tets are not improved, and far more are left
/// unfinished. Empty if TetGen fails. Throws InputError if that is missing or runs out of time.
std::optional<TetMesh> fill_surface(const BodyMesh& surface, double tets, double most,
                                    const Progress& progress);

}  // namespace pliant
