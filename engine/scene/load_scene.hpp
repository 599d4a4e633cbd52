#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/description.hpp"

namespace pliant {

struct Preset {
  std::string name;
  std::string summary;
};

/// The scenes built into the library, by name.
std::vector<Preset> presets();

/// `scene` is a preset's name, a .toml file, or a mesh file, which becomes one body above a ground at 0.
/// Each override is KEY=VALUE, as in "body.cow.material.young=1e6". Throws InputError.
SceneDescription load_scene(const std::string& scene, const std::vector<std::string>& overrides = {});

/// Reads a scene's text as if it were the file `path`, which need not exist. Throws InputError.
SceneDescription parse_scene(std::string_view text, const std::filesystem::path& path,
                             const std::vector<std::string>& overrides = {});

}  // namespace pliant
