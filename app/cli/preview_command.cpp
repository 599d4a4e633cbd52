#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/cli/commands.hpp"
#include "engine/play/replay_file.hpp"

namespace pliant {
namespace {

constexpr double preview_seconds = 3;

/// In the working directory. A name that another run is still writing counts as taken.
std::filesystem::path unused_video_name(const std::string& stem) {
  const auto is_taken = [](const std::string& name) { return exists(std::filesystem::symlink_status(name)); };
  for (int number = 1;; ++number) {
    const std::string name = number == 1 ? stem + ".mp4" : fmt::format("{}-{}.mp4", stem, number);
    if (!is_taken(name) && !is_taken(name + ".partial")) return std::filesystem::absolute(name);
  }
}

}  // namespace

int preview_command(const SceneOptions& scene, const DeviceOptions& device) {
  const Replay replay = load_replay(scene.scene, scene.overrides);
  const SceneDescription& description = replay.scene;
  const double frames = std::ceil(preview_seconds / description.settings.time_step);
  RunOptions run;
  run.frames = static_cast<int>(std::min(frames, static_cast<double>(replay.frames)));
  run.film.video = unused_video_name(description.name);
  fmt::print(stderr, "There is no display, so the first {:.3g} s go to a video.\n",
             *run.frames * description.settings.time_step);
  const int status = run_command(scene, device, run);
  fmt::print("The video is {}\n", run.film.video.string());
  return status;
}

}  // namespace pliant
