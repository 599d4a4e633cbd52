#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <utility>

#include "app/viewer/frame.hpp"
#include "engine/geometry/overlap_error.hpp"
#include "engine/play/timeline.hpp"

namespace pliant {

/// The simulation's side of the viewer: a Timeline, and the frames that are made of it.
class Runner {
 public:
  struct Start {
    Replay replay;
    std::shared_ptr<const Model> built;    ///< See Timeline.
    int run = 0;                           ///< See Frame.
    int first_run = 0;                     ///< Of this scene. A reset keeps it, and the pins.
    std::shared_ptr<const Modes> modes{};  ///< Of `built`, if they are known.
    std::stop_token stop{};                ///< A request leaves the running scene alone.
    bool shows_overlap = false;  ///< Whether a scene that is refused for one replaces it even so. See Frame.
  };

  explicit Runner(std::shared_ptr<Device> device) : device_(std::move(device)) {}

  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() { end_run(); }

  void start(const Start& start);
  void step();
  /// For a command that was given on the sight of this run and model. It is dropped if its body has gone.
  void send(int run, const Model& seen, Command command);
  /// Dropped once another scene has been opened. `number` goes into Frame::edits either way.
  void edit(int first_run, long number, const Command& command);
  /// seek_on() has then to be called for as long as is_seeking().
  void seek(long index);
  void seek_on();
  void look_from(const CameraDescription& camera);
  void inquire(const Inquiry& inquiry);
  void stop_host_copies(const std::shared_ptr<const PreparedScene>& scene);

  /// Returns false, and leaves the frame alone, if there is nothing new to show.
  bool fill(Frame& frame);
  std::vector<Sample> take_samples() { return std::exchange(samples_, {}); }
  /// Empty if there is none.
  std::string take_news() { return std::exchange(news_, {}); }

  [[nodiscard]] bool is_started() const { return timeline_ != nullptr; }
  [[nodiscard]] bool is_seeking() const { return sought_.has_value(); }
  [[nodiscard]] const Timeline& timeline() const { return *timeline_; }

 private:
  using Clock = std::chrono::steady_clock;

  void apply(const Command& command);
  /// Returns where it was kept, if it was.
  std::filesystem::path end_run();

  std::shared_ptr<Device> device_;
  std::unique_ptr<Timeline> timeline_;
  std::shared_ptr<const PreparedScene> scene_;
  int run_ = 0, first_run_ = 0;
  long edits_ = 0;
  Inquiry inquiry_;
  std::optional<CameraDescription> camera_;
  std::optional<OverlapError> overlap_;
  std::optional<long> sought_;
  std::vector<Sample> samples_;
  std::string news_;
  bool copies_to_host_ = true;
  bool changed_ = false;
  bool worked_on_ = false;  ///< Whether the user has given this run a command.
  Clock::time_point seek_shown_;
};

}  // namespace pliant
