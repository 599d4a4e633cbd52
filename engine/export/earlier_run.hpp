#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "engine/export/format.hpp"
#include "engine/scene/description.hpp"

namespace pliant {

/// Within the output directory. A run that was cut short must not displace one that finished.
inline constexpr std::string_view finished_run_folder = "previous";
inline constexpr std::string_view unfinished_run_folder = "unfinished";

/// The files that a run writes, or would if it went on, told by their names.
struct RunFiles {
  std::set<Format> formats;
  std::set<std::string> bodies{};
  bool of_scene = false;         ///< Whether those that cover all bodies count.
  std::string partial_ending{};  ///< See FrameWriter. Empty to leave the partial files out.
};

/// With both OBJ and PC2 if it has either, since they share each body's first frame.
std::set<Format> with_partners(std::set<Format> formats);

/// As "cow_0012.obj".
std::string frame_file(const std::string& body, long frame, std::string_view extension);

/// Starting from a frame of an earlier run is natural. Throws InputError if one of these files in `directory`
/// is a mesh of the scene.
void refuse_to_replace_meshes(const std::filesystem::path& directory, const RunFiles& files,
                              const SceneDescription& scene);

/// Moves these files from `directory` into `aside`, in place of those there, and returns how
/// many. Links stay, as they are written through. Throws InputError, before it changes anything, if a mesh of
/// the scene is among those in `aside`.
std::size_t set_aside_earlier_run(const std::filesystem::path& directory, const std::filesystem::path& aside,
                                  const RunFiles& files, const SceneDescription& scene);

}  // namespace pliant
