#include "engine/export/earlier_run.hpp"

#include <fmt/core.h>

#include <optional>

#include "engine/error.hpp"
#include "engine/import/words.hpp"
#include "engine/output_files.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

struct NumberedName {
  std::string body;
  long frame = 0;
};

/// Undoes frame_file().
std::optional<NumberedName> split_number(const std::string& stem) {
  const std::size_t mark = stem.rfind('_');
  if (mark == std::string::npos) return std::nullopt;
  const std::optional<int> frame = parse_number<int>(std::string_view(stem).substr(mark + 1));
  if (!frame || *frame < 0 || frame_file(stem.substr(0, mark), *frame, "") != stem + '.') return std::nullopt;
  return NumberedName{stem.substr(0, mark), *frame};
}

/// A body's first take has its name, and a later one is as "cow_from_0012".
bool is_take(const std::string& stem, const RunFiles& files) {
  constexpr std::string_view from = "_from";
  const std::optional<NumberedName> later = split_number(stem);
  return files.bodies.contains(stem) ||
         (later && later->body.ends_with(from) &&
          files.bodies.contains(later->body.substr(0, later->body.size() - from.size())));
}

bool is_run_file(const fs::path& name, const RunFiles& files) {
  const auto wants = [&](Format format) { return files.formats.contains(format); };
  if (name == "scene.usda") return files.of_scene && wants(Format::usd);
  if (name == "scene.pvd") return files.of_scene && wants(Format::vtu);
  const std::string stem = name.stem();
  const fs::path extension = name.extension();
  if (!files.partial_ending.empty() && stem.ends_with(files.partial_ending))
    return (extension == ".pc2" || extension == ".obj") &&
           is_take(stem.substr(0, stem.size() - files.partial_ending.size()), files);
  if (extension == ".pc2") return wants(Format::pc2) && is_take(stem, files);
  const std::optional<NumberedName> numbered = split_number(stem);
  if (!numbered || !files.bodies.contains(numbered->body)) return false;
  if (extension == ".vtu") return wants(Format::vtu);
  return extension == ".obj" && wants(Format::obj);
}

/// A lone "cow_2024.obj" is the user's: a run's frames start at 0, or come in a row.
bool is_lone_number(const fs::path& file) {
  const std::optional<NumberedName> numbered = split_number(file.stem());
  if (!numbered || numbered->frame == 0 || file.extension() == ".pc2") return false;
  const auto has_frame = [&](long frame) {
    return exists(file.parent_path() /
                  frame_file(numbered->body, frame, file.extension().string().substr(1)));
  };
  return !has_frame(numbered->frame - 1) && !has_frame(numbered->frame + 1);
}

std::vector<fs::path> written_earlier(const fs::path& directory, const RunFiles& files) {
  std::vector<fs::path> found;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
    const fs::path& file = entry.path();
    if (is_run_file(file.filename(), files) && is_replaceable(file) && !is_lone_number(file))
      found.push_back(file);
  }
  return found;
}

}  // namespace

std::set<Format> with_partners(std::set<Format> formats) {
  if (formats.contains(Format::obj) || formats.contains(Format::pc2))
    formats.insert({Format::obj, Format::pc2});
  return formats;
}

std::string frame_file(const std::string& body, long frame, std::string_view extension) {
  return fmt::format("{}_{:04}.{}", body, frame, extension);
}

void refuse_to_replace_meshes(const fs::path& directory, const RunFiles& files,
                              const SceneDescription& scene) {
  const auto is_at_risk = [&](const fs::path& mesh) {
    std::error_code absent;
    return is_run_file(mesh.filename(), files) && equivalent(mesh.parent_path(), directory, absent);
  };
  for (const BodyDescription& body : scene.bodies) {
    const auto* mesh = std::get_if<MeshFile>(&body.shape);
    if (mesh && (is_at_risk(absolute(mesh->path)) || is_at_risk(behind_links(mesh->path))))
      throw InputError(
          fmt::format("the frames of this run would replace the mesh {}; write them to another directory",
                      mesh->path.string()));
  }
}

std::size_t set_aside_earlier_run(const fs::path& directory, const fs::path& aside, const RunFiles& files,
                                  const SceneDescription& scene) {
  const std::vector<fs::path> earlier = written_earlier(directory, files);
  if (earlier.empty()) return 0;
  refuse_to_replace_meshes(aside, files, scene);
  if (is_symlink(aside))
    throw InputError(fmt::format(
        "{} is a link, and an earlier run's files would move there; remove it, or write to another directory",
        aside.string()));
  prepare_directory(aside, "the folder for an earlier run's files,");
  for (const fs::path& file : written_earlier(aside, files)) remove(file);
  for (const fs::path& file : earlier) rename(file, aside / file.filename());
  return earlier.size();
}

}  // namespace pliant
