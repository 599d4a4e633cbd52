#include "engine/play/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <chrono>
#include <utility>

#include "engine/drive/succession.hpp"
#include "engine/error.hpp"

namespace pliant {
namespace {

/// Steps take this many times as long as the snapshots between them. Frames that have none are found again by
/// stepping, so the timing never shows in a result.
constexpr double steps_by_snapshots = 30;

std::shared_ptr<const Model> first_model(const SceneDescription& scene,
                                         const std::shared_ptr<const Model>& built) {
  if (built && built->description == scene) return built;
  return std::make_shared<const Model>(build_model(scene, built.get()));
}

template <class... Kinds>
bool is_any(const Command& command) {
  return (std::holds_alternative<Kinds>(command) || ...);
}

}  // namespace

Timeline::Timeline(Replay replay, const std::shared_ptr<const Model>& built, std::shared_ptr<Device> device,
                   std::size_t history_bytes)
    : replay_(std::move(replay)),
      device_name_(fmt::format("{}: {}", device->kind(), device->name())),
      simulation_(first_model(replay_.scene, built), std::move(device), replay_.scene.settings,
                  replay_.modes_are_cued ? ModeSource::commanded : ModeSource::found) {
  if (history_bytes > 0) history_.emplace(history_bytes);
  remember();
  if (is_at_end()) give_cues();
}

const StepReport& Timeline::step() {
  if (is_at_end() && simulation_.is_grabbed() && !grabbed_live_) apply(Release{});
  const long from = frame_;
  try {
    advance();
  } catch (const std::exception&) {
    if (!history_ || frame_ != from) throw;
    restore(from);
    while (frame_ < from) advance();
    throw;
  }
  return report_;
}

void Timeline::advance() {
  give_cues();
  report_ = simulation_.step();
  if (++frame_ > replay_.frames) {
    replay_.frames = frame_;
    replay_.fingerprint.clear();
  }
  if ((ms_until_snapshot_ -= report_.ms) <= 0) remember();
  if (is_at_end()) give_cues();
}

void Timeline::apply(const Command& command) {
  if (!is_at_end() && is_any<MoveGrab, Release, UseModes>(command)) return;
  if (!simulation_.is_grabbed() && is_any<MoveGrab, Release>(command)) return;
  give(command);
  if (is_any<Grab>(command)) grabbed_live_ = true;
  if (!is_at_end()) {
    replay_.cues.resize(next_cue_);
    replay_.cameras.erase(replay_.cameras.upper_bound(frame_), replay_.cameras.end());
    replay_.frames = frame_;
    if (history_) history_->forget_after(frame_);
  }
  write_down(command);
}

void Timeline::pin_like(const Simulation& earlier) {
  const Model& model = simulation_.model();
  const std::vector<int> origins = Succession(earlier.model(), model).origins();
  const std::vector<glm::dvec3> positions = simulation_.positions();
  for (const Marks::Pinned& pin : earlier.marks().pins) {
    const int body = static_cast<int>(std::ranges::find(origins, pin.body) - origins.begin());
    if (body == std::ssize(origins)) continue;
    apply(Pin{body, positions[model.bodies[body].first_vertex + pin.nearest] + pin.offset, pin.radius});
  }
}

bool Timeline::would_drop_cues(const Command& command) const {
  return next_cue_ < replay_.cues.size() && !is_any<MoveGrab, Release, UseModes>(command);
}

void Timeline::give(const Command& command) {
  const std::shared_ptr<const Model> before = simulation_.shared_model();
  simulation_.apply(command);
  if (simulation_.shared_model() == before) return;
  report_.contact_forces.clear();
  report_.handles.clear();
  report_.unsupported.clear();
}

void Timeline::give_cues() {
  for (; next_cue_ < replay_.cues.size() && replay_.cues[next_cue_].frame == frame_; ++next_cue_) {
    try {
      give(replay_.cues[next_cue_].command);
    } catch (const InputError& error) {
      refusals_.push_back(fmt::format("what was done at frame {} is left out: {}", frame_, error.what()));
    }
  }
}

/// Meshes and modes are left out: they can be made again, and would never be freed.
void Timeline::write_down(Command command) {
  if (auto* change = std::get_if<ChangeScene>(&command)) change->built = nullptr;
  if (auto* use = std::get_if<UseModes>(&command)) use->modes = nullptr;
  std::vector<Replay::Cue>& cues = replay_.cues;
  if (is_any<MoveGrab>(command) && !cues.empty() && cues.back().frame == frame_ &&
      is_any<MoveGrab>(cues.back().command))
    cues.pop_back();
  cues.push_back({frame_, std::move(command)});
  next_cue_ = cues.size();
  replay_.fingerprint.clear();
}

void Timeline::remember() {
  if (!history_) return;
  const auto start = std::chrono::steady_clock::now();
  history_->keep(frame_, {simulation_.snapshot(), report_});
  const std::chrono::duration<double, std::milli> cost = std::chrono::steady_clock::now() - start;
  ms_until_snapshot_ = steps_by_snapshots * cost.count();
}

void Timeline::approach(long frame) {
  frame = std::clamp(frame, 0L, replay_.frames);
  if (frame == frame_ || (frame > frame_ && history_.value().before(frame).first <= frame_)) return;
  if (is_at_end()) replay_ = signed_replay();
  restore(frame);
}

void Timeline::restore(long frame) {
  const auto& [kept, moment] = history_.value().before(frame);
  simulation_.restore(moment.snapshot);
  report_ = moment.report;
  frame_ = kept;
  next_cue_ = std::ranges::lower_bound(replay_.cues, kept, {}, &Replay::Cue::frame) - replay_.cues.begin();
  grabbed_live_ = false;
  if (is_at_end()) give_cues();
}

Checkpoint Timeline::checkpoint() {
  return {scene_digest(simulation_.model()),
          frame_,
          {simulation_.positions(), simulation_.velocities()},
          engine_digest() + ' ' + device_name_,
          simulation_.bits()};
}

bool Timeline::resume(const Checkpoint& checkpoint) {
  if (checkpoint.scene != scene_digest(simulation_.model()))
    throw InputError(
        "the checkpoint is of another scene, or of other settings or meshes; name another file, or remove it "
        "to start again");
  const bool exact = checkpoint.build == engine_digest() + ' ' + device_name_;
  if (exact) {
    simulation_.take_bits(checkpoint.bits);
  } else {
    simulation_.skip_to(checkpoint.frame, checkpoint.state);
  }
  frame_ = checkpoint.frame;
  replay_.frames = std::max(replay_.frames, frame_);
  return exact;
}

void Timeline::look_from(const CameraDescription& camera) {
  if (this->camera() != camera) replay_.cameras[frame_] = camera;
}

std::optional<CameraDescription> Timeline::camera() const {
  const auto after = replay_.cameras.upper_bound(frame_);
  return after == replay_.cameras.begin() ? std::nullopt : std::optional(std::prev(after)->second);
}

Replay Timeline::signed_replay() const {
  Replay copy = replay_;
  if (!is_at_end()) return copy;
  try {
    copy.fingerprint = fingerprint(simulation_);
    copy.device = device_name_;
  } catch (const std::runtime_error&) {  // A GPU that is lost takes the positions along, but not the replay.
    copy.fingerprint.clear();
  }
  return copy;
}

std::string fingerprint(const Simulation& simulation) {
  const std::vector<glm::dvec3> positions = simulation.positions();
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693> checksum;  // ECMA-182's polynomial.
  checksum.process_bytes(positions.data(), std::span(positions).size_bytes());
  return fmt::format("{:016x}", checksum.checksum());
}

}  // namespace pliant
