#pragma once

#include "engine/scene/description.hpp"

namespace pliant {

/// Throws InputError if they are too many.
void check_body_count(std::size_t bodies);

/// Throws InputError if it has too many bodies, or too many elements in one or in all. It meshes nothing, so
/// it answers at once.
void check_scene_size(const SceneDescription& scene);

}  // namespace pliant
