#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "app/viewer/frame.hpp"

namespace pliant {

/// Steps a simulation on a thread of its own, no faster than real time. Requests are served in order between
/// steps, and no call but the destructor waits for one.
class SimulationThread {
 public:
  explicit SimulationThread(std::shared_ptr<Device> device);

  /// Replaces the running scene, unless this one fails to start. It never waits for modes: they are given
  /// here, or sent later.
  void start(std::shared_ptr<const PreparedScene> scene, const Settings& settings,
             std::shared_ptr<const Modes> modes = nullptr);
  /// Ignored once `run` is over: the command may name a body that is gone.
  void send(std::shared_ptr<const Run> run, Command command);
  /// Leaves Frame::host_positions empty for the rest of `run`.
  void stop_host_copies(std::shared_ptr<const Run> run);
  void set_paused(bool paused);
  /// Pauses, and takes one more step.
  void step_once();

  [[nodiscard]] bool paused() const;
  /// Whether the outcome of a start() is still to come.
  [[nodiscard]] bool starting() const;

  /// If there is a newer frame, trades `frame` for it and returns true. Frames that nobody took are skipped.
  bool take_frame(Frame& frame);
  /// Why a start or a step failed, or null. A step that fails pauses the simulation.
  std::exception_ptr take_error();

 private:
  using Clock = std::chrono::steady_clock;
  using Task = std::function<void()>;

  void post(Task task);
  void serve(const std::stop_token& stop);
  /// Waits for a request, or until a step is due. Empty once the thread must stop.
  Task next_task(const std::stop_token& stop);
  void attempt(const Task& task);
  void replace_simulation(const std::shared_ptr<const PreparedScene>& scene, const Settings& settings,
                          const std::shared_ptr<const Modes>& modes);
  void step();
  void publish(StepReport report);

  // The simulation's thread alone uses these.
  std::shared_ptr<Device> device_;
  std::unique_ptr<Simulation> simulation_;
  std::shared_ptr<const Run> run_;
  bool copies_to_host_ = true;
  Frame filling_;
  StepReport last_report_;
  Clock::time_point step_due_;

  // The mutex guards these.
  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<Task> requests_;
  Frame newest_;
  bool newest_is_fresh_ = false;
  bool paused_ = false;
  int steps_owed_ = 0;
  int starts_owed_ = 0;
  std::exception_ptr error_;

  std::jthread thread_;  ///< Last, so that it is joined before the rest is destroyed.
};

}  // namespace pliant
