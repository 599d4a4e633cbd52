#pragma once

#include <chrono>
#include <optional>

#include "app/cli/options.hpp"
#include "app/cli/report.hpp"
#include "app/render/film.hpp"
#include "engine/export/frame_writer.hpp"
#include "engine/play/timeline.hpp"

namespace pliant {

/// Throws InputError if a file that the run would write is the scene, one of its meshes, or another of its
/// outputs.
void refuse_clashes(const RunOptions& options, const std::string& source, const SceneDescription& scene);

/// All the files that `pliant run` makes of its frames.
class RunOutputs {
 public:
  /// Takes the timeline to the checkpoint, if there is one, and writes the frame that it is then at. Throws
  /// InputError now for a file that cannot be written, or a checkpoint past `frames`.
  RunOutputs(const RunOptions& options, Timeline& timeline, long frames,
             const std::shared_ptr<Device>& device, double setup_ms);

  /// After each step.
  void add();
  /// Completes every file. After a failure, the simulation is not to be trusted, and only what there is is
  /// kept.
  void finish(bool failed);

 private:
  using Clock = std::chrono::steady_clock;

  void resume(long frames);
  /// One that is cut short leaves an older one alone, and takes a free name.
  void write_report(bool cut_short) const;
  void save_checkpoint();

  const RunOptions& options_;
  Timeline& timeline_;
  Report report_;
  bool has_older_report_ = false;
  std::optional<FrameWriter> geometry_;
  std::optional<Film> film_;

  Clock::time_point last_checkpoint_ = Clock::now();
};

}  // namespace pliant
