#include "app/cli/run_outputs.hpp"

#include <fmt/core.h>

#include "app/cli/interrupt.hpp"
#include "engine/error.hpp"
#include "engine/output_files.hpp"

namespace pliant {

void refuse_clashes(const RunOptions& options, const std::string& source, const SceneDescription& scene) {
  std::vector<std::filesystem::path> used{source};
  for (const BodyDescription& body : scene.bodies) {
    if (const auto* file = std::get_if<MeshFile>(&body.shape)) used.push_back(file->path);
  }
  std::error_code ignored;
  std::erase_if(used, [&](const std::filesystem::path& input) { return !is_regular_file(input, ignored); });
  for (const std::filesystem::path& output :
       {options.report, options.checkpoint, options.film.video, options.film.image}) {
    if (output.empty()) continue;
    for (const std::filesystem::path& other : used) {
      if (weakly_canonical(absolute(other), ignored) == weakly_canonical(absolute(output), ignored))
        throw InputError(fmt::format(
            "{} is an input of this run, or another of its outputs; choose another name", output.string()));
    }
    used.push_back(output);
  }
}

RunOutputs::RunOutputs(const RunOptions& options, Timeline& timeline, long frames,
                       const std::shared_ptr<Device>& device, double setup_ms)
    : options_(options), timeline_(timeline), report_(timeline.simulation().model(), *device, setup_ms) {
  if (!options.out.empty()) prepare_directory(options.out, "--out");
  if (!options.report.empty()) prepare_json_file(options.report, "--report");
  has_older_report_ = holds_data(options.report);
  if (!options.checkpoint.empty()) resume(frames);
  const Simulation& simulation = timeline.simulation();
  if (options.film.makes_files()) film_.emplace(options.film, simulation, device, timeline.camera());
  if (options.out.empty()) return;
  const FrameWriter& writer =
      geometry_.emplace(options.out, options.formats.empty() ? std::set{Format::obj} : options.formats,
                        simulation, timeline.frame());
  if (const auto aside = writer.set_aside_in())
    fmt::print(stderr, "note: moved an earlier run's files to {}\n", aside->string());
  if (writer.lacks_earlier_frames())
    fmt::print(
        stderr,
        "note: the run so far did not write all these formats to {}, so their frames there start at {}\n",
        options.out.string(), timeline.frame());
}

void RunOutputs::resume(long frames) {
  if (!timeline_.replay().cues.empty())
    throw InputError("--checkpoint is for scenes; a replay always plays from its start");
  if (!options_.film.video.empty())
    throw InputError(
        "a video cannot be taken up again, so --video excludes --checkpoint; make it in a run of its own");
  prepare_file(options_.checkpoint, "--checkpoint");
  if (!exists(options_.checkpoint)) return;
  Checkpoint checkpoint = read_checkpoint(options_.checkpoint);
  const bool exact = timeline_.resume(checkpoint);
  if (checkpoint.frame > frames)
    throw InputError(fmt::format(
        "{} is at frame {}, past the {} to run in all; raise --frames, or remove it to start again",
        options_.checkpoint.string(), checkpoint.frame, frames));
  report_.frames = std::move(checkpoint.log);
  fmt::print(stderr, "going on from frame {}{}\n", checkpoint.frame,
             exact ? ""
                   : ", with its positions and velocities alone: it was saved by another build or device, so "
                     "the bits will differ");
}

void RunOutputs::add() {
  const Simulation& simulation = timeline_.simulation();
  const StepReport& step = timeline_.report();
  if (geometry_) geometry_->add(simulation, step.time);
  if (!options_.report.empty() || !options_.checkpoint.empty()) report_.add(simulation.model(), step);
  if (film_) film_->follow(simulation, step.time, timeline_.camera());
  if (Clock::now() >= last_checkpoint_ + std::chrono::seconds(options_.checkpoint_seconds)) save_checkpoint();
}

void RunOutputs::save_checkpoint() {
  if (options_.checkpoint.empty()) return;
  Checkpoint checkpoint = timeline_.checkpoint();
  checkpoint.log = report_.frames;
  write_checkpoint(behind_links(options_.checkpoint), checkpoint);
  last_checkpoint_ = Clock::now();
}

void RunOutputs::write_report(bool cut_short) const {
  if (!cut_short || !has_older_report_) return write_whole(options_.report, report_.json());
  const std::filesystem::path name = unused_name(behind_links(options_.report).replace_extension(), ".json");
  write_whole(name, report_.json());
  fmt::print(stderr, "the report of the frames so far is {}\n", name.string());
}

void RunOutputs::finish(bool failed) {
  // They may be on different disks, so one that fails must not cost the others.
  std::exception_ptr failure;
  const auto attempt = [&](bool wanted, const auto& write) {
    try {
      if (wanted) write();
    } catch (const std::exception&) {
      if (!failure) failure = std::current_exception();
    }
  };
  attempt(!failed, [&] { save_checkpoint(); });
  attempt(!options_.report.empty(), [&] { write_report(failed || interrupted()); });
  attempt(geometry_.has_value(), [&] {
    geometry_->finish({.resumable = !options_.checkpoint.empty(), .cut_short = failed || interrupted()});
  });
  attempt(film_ && !failed, [&] { film_->finish(timeline_.simulation(), interrupted()); });
  if (failure) std::rethrow_exception(failure);
  if (failed) return;
  if (film_ && !film_->legend().empty())
    fmt::print(stderr, "the colours run from 0 to {}\n", film_->legend());
}

}  // namespace pliant
