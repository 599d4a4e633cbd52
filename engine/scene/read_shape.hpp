#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "engine/mesh/shape.hpp"
#include "engine/scene/parameters.hpp"

namespace pliant {

class TableReader;

/// The keys of a body that give its geometry: "mesh", "box", …
std::span<const std::string_view> shape_keys();
std::string_view shape_key(const Shape& shape);

/// Their parameters, named as within a body: "mesh", "box.size", … docs/scene.md lists them.
std::span<const Parameter> shape_parameters();

/// Reads the shape under `key`, which is one of shape_keys() and is present in `body`. A mesh file's path is
/// relative to `directory`. Throws InputError.
Shape read_shape(std::string_view key, const TableReader& body, const std::filesystem::path& directory);

}  // namespace pliant
