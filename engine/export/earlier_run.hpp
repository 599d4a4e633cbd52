#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "engine/export/format.hpp"
#include "engine/scene/description.hpp"

namespace pliant {

/// Within the output directory.
inline constexpr std::string_view earlier_run_folder = "previous";

/// The files that a run writes, or would if it went on, told by their names.
struct RunFiles {
  std::set<Format> formats;
  std::set<std::string> bodies;
  bool of_scene = false;       ///< Whether those that cover all bodies count.
  std::string partial_ending;  ///< See FrameWriter.
};

/// As "cow_0012.obj".
std::string frame_file(const std::string& body, long frame, std::string_view extension);

/// Starting from a frame of an earlier run is natural. Throws InputError if one of these files in `directory`
/// is a mesh of the scene.
void refuse_to_replace_meshes(const std::filesystem::path& directory, const RunFiles& files,
                              const SceneDescription& scene);

/// Moves these files from `directory` into its `earlier_run_folder`, in place of those there, and returns how
/// many. Links stay, as they are written through. Throws InputError, before it changes anything, if the scene
/// would lose a mesh.
std::size_t set_aside_earlier_run(const std::filesystem::path& directory, const RunFiles& files,
                                  const SceneDescription& scene);

}  // namespace pliant
