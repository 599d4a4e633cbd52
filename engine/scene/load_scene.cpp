#include "engine/scene/load_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <map>

#include "engine/error.hpp"
#include "engine/input_files.hpp"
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

[[noreturn]] void refuse_unknown_preset(const fs::path& path) {
  std::vector<std::string_view> names;
  for (const auto& [file, text] : preset_files()) names.push_back(file.substr(0, file.rfind('.')));
  throw InputError(
      fmt::format("no preset or file is called \"{}\"; {}", path.string(), suggest(path.string(), names)));
}

}  // namespace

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
  if (std::error_code unreadable;
      !path.has_extension() && !path.has_parent_path() && !exists(path, unreadable))
    refuse_unknown_preset(path);
  if (boost::iequals(path.extension().string(), ".toml"))
    return parse_scene(read_whole(path), path, overrides);
  check_readable(path);
  if (boost::iequals(path.extension().string(), ".replay"))
    throw InputError(fmt::format(
        "{}: this is a replay, not a scene; play it with pliant run, or open it in the viewer", scene));
  return mesh_scene(path, overrides);
}

SceneDescription parse_scene(std::string_view text, const fs::path& path,
                             const std::vector<std::string>& overrides) {
  toml::table document = parse_document(text, path);
  return read_scene(document, path, overrides);
}

}  // namespace pliant
