#pragma once

#include <optional>

#include "engine/mesh/body_mesh.hpp"
#include "engine/progress.hpp"

namespace pliant {

/// Makes a solid of a welded surface, or takes it from the cache. TetGen fills a clean surface that suits the
/// number of tets; any other is embedded in tets built round it, with a note of why. Throws InputError if it
/// is flat.
BodyMesh solidify(BodyMesh surface, std::optional<int> tets, const Progress& progress);

}  // namespace pliant
