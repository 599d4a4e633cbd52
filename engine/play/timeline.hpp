#pragma once

#include <optional>
#include <utility>

#include "engine/play/checkpoint.hpp"
#include "engine/play/history.hpp"
#include "engine/play/replay.hpp"

namespace pliant {

/// A simulation that writes down what is done to it, plays that back, and goes back in time.
///
/// At a frame before the last, the cues of that frame are still to come, and step() gives them. At the last,
/// every cue has been given.
class Timeline {
 public:
  static constexpr std::size_t usual_history_bytes = std::size_t{512} << 20;
  /// `built` may be null; it lends its meshes. Without `history_bytes`, it cannot go back. Throws as
  /// Simulation and build_model() do.
  Timeline(Replay replay, const std::shared_ptr<const Model>& built, std::shared_ptr<Device> device,
           std::size_t history_bytes = 0);

  /// If it throws and has a history, it is back at the frame where it was.
  const StepReport& step();
  /// Ends the history here, unless the command is refused. What can only be left over from another time, as
  /// a Release during playback, is ignored.
  void apply(const Command& command);
  /// Pins the same points of the material as in `earlier`, where they are now, on the bodies that both have.
  void pin_like(const Simulation& earlier);
  /// Whether apply() would end a future in which anything was done.
  [[nodiscard]] bool would_drop_cues(const Command& command) const;
  /// Why cues have been left out since it was last asked. Under other settings, a body may be in the way of
  /// one.
  std::vector<std::string> take_refusals() { return std::exchange(refusals_, {}); }
  /// Goes back or forward to a frame from which step() leads to this one, as near to it as is known.
  void approach(long frame);
  /// Notes where the camera is from this frame on.
  void look_from(const CameraDescription& camera);

  /// Needs a replay without cues.
  [[nodiscard]] Checkpoint checkpoint();
  /// Before the first step. Returns whether the bits will be those of the run that made it, which takes the
  /// same build and kind of device. Throws InputError if it is of another scene.
  bool resume(const Checkpoint& checkpoint);

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] long frame() const { return frame_; }
  [[nodiscard]] const Replay& replay() const { return replay_; }
  /// Of the step that led here. Its lists are empty if the bodies have changed since.
  [[nodiscard]] const StepReport& report() const { return report_; }
  [[nodiscard]] std::optional<CameraDescription> camera() const;
  [[nodiscard]] std::size_t history_bytes() const { return history_ ? history_->bytes() : 0; }
  /// With the device, and the fingerprint of the last frame.
  [[nodiscard]] Replay signed_replay() const;

 private:
  [[nodiscard]] bool is_at_end() const { return frame_ >= replay_.frames; }
  void advance();
  void give(const Command& command);
  void give_cues();
  void write_down(Command command);
  void remember();
  void restore(long frame);

  Replay replay_;
  std::string device_name_;
  Simulation simulation_;
  std::optional<History> history_;
  StepReport report_;
  std::vector<std::string> refusals_;
  long frame_ = 0;
  std::size_t next_cue_ = 0;
  bool grabbed_live_ = false;  ///< Whether a hand is still on what apply() grabbed.
  double ms_until_snapshot_ = 0;
};

/// Changes with any bit of any position.
std::string fingerprint(const Simulation& simulation);

}  // namespace pliant
