#include "app/viewer/player/runner.hpp"

#include <algorithm>

#include "app/viewer/autosave.hpp"

namespace pliant {
namespace {

/// A seek that takes longer shows the frames on its way.
constexpr std::chrono::milliseconds seek_patience(100);

/// From "stage/kernel" to "stage".
std::vector<StageTime> by_stage(const std::vector<StageTime>& kernels) {
  std::vector<StageTime> stages;
  for (const StageTime& kernel : kernels) {
    const std::string label = kernel.label.substr(0, kernel.label.find('/'));
    if (stages.empty() || stages.back().label != label) stages.push_back({label});
    stages.back().launches += kernel.launches;
    stages.back().ms += kernel.ms;
  }
  return stages;
}

int* body_of(Command& command) {
  if (auto* grab = std::get_if<Grab>(&command)) return &grab->body;
  if (auto* pin = std::get_if<Pin>(&command)) return &pin->body;
  return nullptr;
}

}  // namespace

void Runner::start(const Start& start) {
  if (start.stop.stop_requested()) return;
  std::unique_ptr<Timeline> timeline;
  std::optional<OverlapError> overlap;
  try {
    timeline = std::make_unique<Timeline>(start.replay, start.built, device_, Timeline::usual_history_bytes);
  } catch (const OverlapError& error) {
    if (!start.shows_overlap) throw;
    overlap = error;
    Replay exhibit{.scene = start.replay.scene, .modes_are_cued = true};
    exhibit.scene.settings.contact.enabled = false;
    timeline = std::make_unique<Timeline>(exhibit, start.built, device_, Timeline::usual_history_bytes);
  }
  if (start.modes && timeline->simulation().shared_model() == start.built)
    timeline->apply(UseModes{start.modes});
  if (start.first_run == first_run_) timeline->pin_like(timeline_->simulation());
  if (start.stop.stop_requested()) return;

  end_run();
  timeline_ = std::move(timeline);
  run_ = start.run;
  if (std::exchange(first_run_, start.first_run) != start.first_run) camera_.reset();
  sought_.reset();
  samples_.clear();
  changed_ = true;
  overlap_ = overlap;
  if (overlap_) throw OverlapError(*overlap_);
}

void Runner::step() {
  if (overlap_) throw OverlapError(*overlap_);
  changed_ = true;
  if (camera_ && timeline_->frame() == timeline_->replay().frames) timeline_->look_from(*camera_);
  device_->profile(inquiry_.stage_times);
  StepReport report = timeline_->step();
  samples_.push_back({timeline_->frame(), std::move(report), by_stage(device_->profile(false)),
                      timeline_->simulation().lacks_modes()});
  if (const std::vector<std::string> skipped = timeline_->take_refusals(); !skipped.empty())
    throw InputError(skipped.front());
}

void Runner::send(int run, const Model& seen, Command command) {
  if (!timeline_ || run != run_ || overlap_) return;
  const Model& model = timeline_->simulation().model();
  if (std::holds_alternative<UseModes>(command) && &seen != &model) return;
  if (int* body = body_of(command)) {
    *body = model.body_called(seen.description.bodies.at(*body).name);
    if (*body == std::ssize(model.bodies)) return;
  }
  const bool was_replaying = timeline_->frame() < timeline_->replay().frames;
  const bool only_pulls = std::holds_alternative<Grab>(command) ||
                          std::holds_alternative<MoveGrab>(command) ||
                          std::holds_alternative<Release>(command);
  changed_ = changed_ || was_replaying || !only_pulls;
  apply(command);
}

void Runner::edit(int first_run, long number, const Command& command) {
  edits_ = number;
  changed_ = true;
  if (first_run == first_run_) apply(command);
}

void Runner::apply(const Command& command) {
  if (timeline_->would_drop_cues(command)) {
    const std::filesystem::path kept = end_run();
    if (!kept.empty()) news_ = "What came after this frame is kept in " + kept.string();
  }
  timeline_->apply(command);
  worked_on_ = worked_on_ || !std::holds_alternative<UseModes>(command);
}

std::filesystem::path Runner::end_run() {
  return std::exchange(worked_on_, false) ? autosave(*timeline_) : std::filesystem::path();
}

void Runner::seek(long index) {
  if (!timeline_) return;
  if (!sought_) seek_shown_ = Clock::now();
  timeline_->approach(index);
  sought_ = std::clamp(index, 0L, timeline_->replay().frames);
  changed_ = true;
}

void Runner::seek_on() {
  const long index = *std::exchange(sought_, std::nullopt);  // A step that fails ends the seek.
  if (timeline_->frame() < index) step();
  if (timeline_->frame() < index) sought_ = index;
}

void Runner::look_from(const CameraDescription& camera) { camera_ = camera; }

void Runner::inquire(const Inquiry& inquiry) {
  inquiry_ = inquiry;
  changed_ = true;
}

void Runner::stop_host_copies(const std::shared_ptr<const PreparedScene>& scene) {
  if (scene == scene_) copies_to_host_ = false;
}

bool Runner::fill(Frame& frame) {
  if (!timeline_ || !changed_ || (is_seeking() && Clock::now() < seek_shown_ + seek_patience)) return false;
  changed_ = false;
  seek_shown_ = Clock::now();
  const Simulation& simulation = timeline_->simulation();
  if (!scene_ || scene_->model != simulation.shared_model()) {
    scene_ = std::make_shared<const PreparedScene>(simulation.shared_model());
    copies_to_host_ = true;
  }
  frame.run = run_;
  frame.scene = scene_;
  frame.index = timeline_->frame();
  frame.last_index = timeline_->replay().frames;

  const int vertex_count = simulation.model().vertex_count;
  if (frame.positions.size() != vertex_count) frame.positions = {device_->memory(), vertex_count};
  simulation.export_positions(frame.positions);
  frame.host_positions.resize(copies_to_host_ ? vertex_count : 0);
  if (copies_to_host_) frame.positions.download(frame.host_positions);
  frame.insight = inspect(simulation, inquiry_.look);
  frame.marks = simulation.marks();

  frame.report = timeline_->report();
  frame.settings = simulation.settings();
  frame.typical_contact = simulation.typical_contact();
  frame.lacks_modes = simulation.lacks_modes();
  frame.overlap = overlap_ ? std::optional(overlap_->place) : std::nullopt;
  frame.edits = edits_;
  return true;
}

}  // namespace pliant
