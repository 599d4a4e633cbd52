#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "app/viewer/player/runner.hpp"

namespace pliant {

/// Steps a Runner on a thread of its own, no faster than real time. Requests are served in order between
/// steps, and no call but the destructor waits for one.
class SimulationThread {
 public:
  using Task = std::function<void(Runner&)>;

  /// Of edits or seeks that follow each other without a step between, only the last matters. Edits and
  /// gestures are meant for the frame that was sought, and wait for it.
  enum class Kind { other, gesture, edit, seek };

  /// What has happened since it was last asked.
  struct Mail {
    bool new_frame = false;
    bool starting = false;  ///< Whether the outcome of a start() is still to come.
    std::vector<Sample> samples;
    std::string news;
    std::exception_ptr error;  ///< Of a request or a step. A step that fails pauses the simulation.
  };

  explicit SimulationThread(std::shared_ptr<Device> device);

  /// Replaces the running scene, unless this one fails to start.
  void start(Runner::Start start);
  void post(Task task, Kind kind = Kind::other);
  void set_paused(bool paused);
  /// Pauses, and takes one more step.
  void step_once();
  /// See Player.
  void take_every_frame(bool every);

  [[nodiscard]] bool paused() const;

  /// If there is a newer frame, trades `frame` for it. Frames that nobody took are skipped.
  Mail collect(Frame& frame);

 private:
  using Clock = std::chrono::steady_clock;

  void serve(const std::stop_token& stop);
  /// Waits for a request, or until a step is due. Empty once the thread must stop.
  Task next_task(const std::stop_token& stop);
  void step();
  void perform(const Task& task);

  // The simulation's thread alone uses these.
  Runner runner_;
  Frame filling_;
  Clock::time_point step_due_;
  int starts_served_ = 0;  ///< By the task in hand.

  // The mutex guards these.
  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::pair<Task, Kind>> requests_;
  Frame newest_;
  Mail mail_;
  bool paused_ = false;
  bool every_frame_ = false;
  int steps_owed_ = 0;
  int starts_owed_ = 0;

  std::jthread thread_;  ///< Last, so that it is joined before the rest is destroyed.
};

}  // namespace pliant
