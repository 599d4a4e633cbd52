#pragma once

#include <span>

#include "engine/scene/description.hpp"

namespace pliant {

class TableReader;

/// From a scene's top level. The bodies decide which solvers will do. Throws InputError.
Settings read_settings(const TableReader& scene, std::span<const BodyDescription> bodies);

}  // namespace pliant
