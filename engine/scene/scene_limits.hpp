#pragma once

#include "engine/scene/description.hpp"

namespace pliant {

/// Throws InputError if it has too many bodies or elements. It meshes nothing, so it answers at once.
void check_scene_size(const SceneDescription& scene);

}  // namespace pliant
