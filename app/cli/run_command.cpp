#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <optional>
#include <stdexcept>

#include "app/bench/benchmark.hpp"
#include "app/cli/choose_device.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/interrupt.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/cli/run_outputs.hpp"
#include "engine/play/replay_file.hpp"
#include "engine/play/timeline.hpp"
#include "engine/solver/lag.hpp"
#include "engine/solver/support.hpp"

namespace pliant {
namespace {

using Clock = std::chrono::steady_clock;

/// The report does not tell which collider it is, so rounding is judged by the least that has a clip.
bool collider_lags(const Model& model, const StepReport& step) {
  constexpr double rounding = 1e-5;  // Of the body's size.
  return step.pose_lag > 0 && std::ranges::any_of(model.bodies, [&](const Body& body) {
           return body.rig && step.pose_lag >= rounding * bounds_of(body.mesh.positions).diagonal();
         });
}

std::optional<std::string> find_warning(const Model& model, const StepReport& step) {
  if (!step.unsupported.empty()) {
    return fmt::format(
        "at {:g} s, {}, and falls; give it something to rest on, or set quasistatic = false. The report's "
        "unsupported has every frame",
        step.time, describe_unsupported(model, step.unsupported));
  }
  if (collider_lags(model, step)) {
    return fmt::format(
        "at {:g} s, a collider lags {:.3g} m behind its clip, to keep surfaces from crossing; clear its way, "
        "or raise substeps or iterations. The report's pose_lag has every frame",
        step.time, step.pose_lag);
  }
  const std::optional<std::size_t> handle = lagging_handle(model, step);
  if (!handle) return std::nullopt;
  return fmt::format(
      "at {:g} s, handle '{}' lags {:.3g} m behind its keys, to keep surfaces from crossing; clear its way, "
      "or raise substeps or iterations. The report's handle_lag has every frame",
      step.time, model.handles[*handle].description.name, step.handles[*handle].lag);
}

struct Totals {
  long frames = 0;
  long unconverged = 0;
  double ms = 0;
  double iterations = 0;

  void add(const StepReport& step) {
    ++frames;
    unconverged += step.converged ? 0 : 1;
    ms += step.ms;
    iterations += step.iterations;
  }
};

/// Stops early on an interrupt.
void simulate(Timeline& timeline, long frames, RunOutputs& outputs, Totals& totals) {
  const Simulation& simulation = timeline.simulation();
  std::optional<std::string> warning;
  const auto count = static_cast<int>(frames - timeline.frame());
  ProgressBar progress(count);
  for (int frame = 1; frame <= count && !interrupted(); ++frame) {
    const StepReport& step = timeline.step();
    totals.add(step);
    outputs.add();
    if (!warning && (warning = find_warning(simulation.model(), step))) {
      progress.erase();
      std::cerr << "warning: " << *warning << '\n';
    }
    for (const std::string& refusal : timeline.take_refusals()) {
      progress.erase();
      std::cerr << "warning: " << refusal << '\n';
    }
    progress.show(frame);
  }
}

/// For a replay that has come to its end without overrides.
void compare_with_recording(const Timeline& timeline) {
  const Replay& recorded = timeline.replay();
  if (recorded.fingerprint.empty() || timeline.frame() != recorded.frames) return;
  const Replay played = timeline.signed_replay();
  if (played.fingerprint == recorded.fingerprint) {
    fmt::print(stderr, "the positions match the recording bit for bit\n");
  } else if (played.device != recorded.device) {
    fmt::print(stderr, "warning: the positions differ from the recording, which was made on {}\n",
               recorded.device);
  } else {
    fmt::print(
        stderr,
        "warning: the positions differ from the recording; the replay, a mesh or Pliant has changed since\n");
  }
}

void print_summary(const Model& model, const Totals& totals) {
  const auto [tets, triangles, vertices] = count_elements(model);
  std::string size = triangles > 0 ? fmt::format("{:.0f} triangles of cloth", triangles) : "";
  if (tets > 0 || triangles == 0) size += fmt::format("{}{:.0f} tets", size.empty() ? "" : ", ", tets);
  std::string line = fmt::format("{}: {}, {} frame{}", model.description.name, size, totals.frames,
                                 totals.frames == 1 ? "" : "s");
  if (const auto frames = static_cast<double>(totals.frames); frames > 0)
    line += fmt::format(", {:.1f} ms and {:.1f} iterations a frame", totals.ms / frames,
                        totals.iterations / frames);
  if (totals.unconverged > 0) line += fmt::format("; {} stopped short of the tolerance", totals.unconverged);
  fmt::print(stderr, "{}\n", line);
}

}  // namespace

int run_command(const SceneOptions& scene, const DeviceOptions& device, const RunOptions& run) {
  const Clock::time_point start = Clock::now();
  Replay replay = load_replay(scene.scene, scene.overrides);
  refuse_clashes(run, scene.scene, replay.scene);
  const long frames = run.frames ? *run.frames : replay.frames;
  const std::shared_ptr<Device> chosen = choose_device(device);
  Timeline timeline(std::move(replay), nullptr, chosen);
  const Simulation& simulation = timeline.simulation();
  const double setup_ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();

  catch_interrupts();
  RunOutputs outputs(run, timeline, frames, chosen, setup_ms);
  announce(*chosen);
  for (const std::string& note : simulation.model().notes()) fmt::print(stderr, "note: {}\n", note);

  Totals totals;
  try {
    simulate(timeline, frames, outputs, totals);
  } catch (const std::exception&) {
    try {
      outputs.finish(true);
    } catch (const std::exception& later) {
      fmt::print(stderr, "warning: {}\n", later.what());
    }
    throw;
  }
  outputs.finish(false);
  if (timeline.frame() < frames)
    throw std::runtime_error(fmt::format("interrupted after {} of {} frames", timeline.frame(), frames));
  print_summary(simulation.model(), totals);
  compare_with_recording(timeline);
  return 0;
}

}  // namespace pliant
