#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/cli/commands.hpp"
#include "engine/output_files.hpp"
#include "engine/play/replay_file.hpp"

namespace pliant {
namespace {

constexpr double preview_seconds = 3;

}  // namespace

int preview_command(const SceneOptions& scene, const DeviceOptions& device) {
  const Replay replay = load_replay(scene.scene, scene.overrides);
  const SceneDescription& description = replay.scene;
  const double frames = std::ceil(preview_seconds / description.settings.time_step);
  RunOptions run;
  run.frames = static_cast<int>(std::min(frames, static_cast<double>(replay.frames)));
  run.film.video = absolute(unused_name(description.name, ".mp4"));
  fmt::print(stderr, "There is no display, so the first {:.3g} s go to a video.\n",
             *run.frames * description.settings.time_step);
  const int status = run_command(scene, device, run);
  fmt::print("The video is {}\n", run.film.video.string());
  return status;
}

}  // namespace pliant
