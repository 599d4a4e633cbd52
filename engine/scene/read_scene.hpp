#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <string>
#include <vector>

#include "engine/scene/description.hpp"

namespace pliant {

class TableReader;

/// Throws InputError, with `path` as the text's name.
toml::table parse_document(std::string_view text, const std::filesystem::path& path);

/// A file's stem, less any bytes that a name cannot have or that are not UTF-8.
std::string name_after(const std::filesystem::path& file);

/// From the keys `eye` and `target`.
CameraDescription read_camera(const TableReader& table);

/// Writes default names and then `overrides` into `document`, and validates it. `path` names the scene, and
/// mesh files are found beside it. Throws InputError.
SceneDescription read_scene(toml::table& document, const std::filesystem::path& path,
                            const std::vector<std::string>& overrides);

}  // namespace pliant
