#include "engine/scene/load_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>

#include "engine/error.hpp"
#include "engine/scene/mesh_scene.hpp"
#include "engine/scene/read_scene.hpp"
#include "engine/scene/suggest.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

/// The text of each scenes/*.toml, by file name.
const std::map<std::string_view, std::string_view>& preset_files() {
  static const std::map<std::string_view, std::string_view> files{
#include "presets.inc"
  };
  return files;
}

[[noreturn]] void refuse_missing_scene(const fs::path& path) {
  if (path.has_extension() || path.has_parent_path()) {
    throw InputError(fmt::format("{}: there is no such file; check the path", path.string()));
  }
  std::vector<std::string_view> names;
  for (const auto& [file, text] : preset_files()) names.push_back(file.substr(0, file.rfind('.')));
  throw InputError(
      fmt::format("no preset or file is called \"{}\"; {}", path.string(), suggest(path.string(), names)));
}

}  // namespace

void check_readable(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) refuse_missing_scene(path);
  if (is_directory(status)) {
    throw InputError(fmt::format("{}: this is a directory; name a scene or mesh file", path.string()));
  }
  if (!std::ifstream(path)) {
    throw InputError(fmt::format("{}: cannot be read ({}); check the path and its permissions", path.string(),
                                 std::strerror(errno)));
  }
}

std::vector<Preset> presets() {
  std::vector<Preset> list;
  for (const auto& [file, text] : preset_files()) {
    SceneDescription scene = parse_scene(text, file);
    list.push_back({std::move(scene.name), std::move(scene.summary)});
  }
  std::ranges::sort(list, {}, &Preset::name);
  return list;
}

SceneDescription load_scene(const std::string& scene, const std::vector<std::string>& overrides) {
  if (const auto preset = preset_files().find(scene + ".toml"); preset != preset_files().end()) {
    return parse_scene(preset->second, preset->first, overrides);
  }
  const fs::path path = scene;
  if (boost::iequals(path.extension().string(), ".toml"))
    return parse_scene(read_whole(path), path, overrides);
  check_readable(path);
  return mesh_scene(path, overrides);
}

std::string read_whole(const fs::path& path) {
  check_readable(path);
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

SceneDescription parse_scene(std::string_view text, const fs::path& path,
                             const std::vector<std::string>& overrides) {
  toml::table document = parse_document(text, path);
  return read_scene(document, path, overrides);
}

}  // namespace pliant
