#pragma once

#include <functional>
#include <future>
#include <list>
#include <string>

#include "app/viewer/mode_search.hpp"
#include "app/viewer/simulation_thread.hpp"

namespace pliant {

/// Loads scenes and plays them, all in the background. It is everything that the window controls, and knows
/// nothing of windows or OpenGL.
class Player {
 public:
  Player(SceneDescription first_scene, std::shared_ptr<Device> device,
         ModeSearch::Finder finder = find_modes);

  /// Takes a preset's name or a file. The running scene goes on until the new one is ready, or if it fails.
  void open(const std::string& scene);
  /// Back to time 0, with the settings as they are now.
  void reset();
  void toggle_pause() { thread_.set_paused(!thread_.paused()); }
  void step_once() { thread_.step_once(); }
  void send(const Command& command);
  /// For a window that reads positions straight from the device. It lasts until the next run.
  void stop_host_copies() { thread_.stop_host_copies(frame_.run); }
  void dismiss_error() { error_.clear(); }

  /// Collects what the background has finished, and returns whether frame() is new. Throws if the first scene
  /// fails, as there is then nothing to show.
  bool update();

  [[nodiscard]] const Device& device() const { return *device_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] bool paused() const { return thread_.paused(); }
  /// The name of the scene that is on its way, or empty.
  [[nodiscard]] const std::string& loading() const { return loading_; }
  /// Whether the scene is running without modes that are on their way.
  [[nodiscard]] bool awaits_modes() const { return frame_.lacks_modes && search_.running(); }
  /// The last failure, or empty.
  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  using Load = std::future<std::shared_ptr<const PreparedScene>>;

  void load(std::string name, std::function<SceneDescription()> describe);
  void start_loaded_scene();
  void supply_modes(bool run_is_new);

  std::shared_ptr<Device> device_;
  Frame frame_;
  SimulationThread thread_;
  ModeSearch search_;  ///< After the thread, so that it is stopped before the last step is waited for.
  Load wanted_;
  std::list<Load> superseded_;  ///< Kept until they end, because destroying one waits for it.
  Settings settings_;
  std::string loading_;
  std::string error_;
  bool opened_another_ = false;
};

}  // namespace pliant
