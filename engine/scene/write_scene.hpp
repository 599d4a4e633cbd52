#pragma once

#include <filesystem>
#include <string>

#include "engine/scene/description.hpp"

namespace pliant {

/// The text of a scene file in `directory` that reads back as this scene, but for its name. Keys that have
/// their default values are left out.
std::string scene_text(const SceneDescription& scene, const std::filesystem::path& directory);

/// Such a text, with nothing in it but these settings.
std::string settings_text(const Settings& settings);

/// Throws InputError, as the reader would, if a value is out of range or at odds with another.
void check_description(SceneDescription scene);

}  // namespace pliant
