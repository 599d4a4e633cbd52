#pragma once

#include <functional>
#include <vector>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// The unbroken stretches of a surface's border whose vertices are all `included`, each as its vertices in
/// turn. One that closes on itself ends with its first vertex again.
std::vector<std::vector<int>> border_stretches(const BodyMesh& mesh,
                                               const std::function<bool(int)>& included);

}  // namespace pliant
