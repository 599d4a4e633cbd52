#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>

#include "app/viewer/document.hpp"
#include "app/viewer/file_watch.hpp"
#include "app/viewer/player/loader.hpp"
#include "app/viewer/player/mode_search.hpp"
#include "app/viewer/player/simulation_thread.hpp"
#include "app/viewer/sample_log.hpp"

namespace pliant {

/// A scene or replay, as `pliant` takes it on its command line.
struct Source {
  std::string name;  ///< A preset's, or a scene, mesh or replay file.
  std::vector<std::string> overrides{};
};

/// Loads, plays, edits and saves scenes. It is everything that the window controls, and knows nothing of
/// windows or OpenGL. No call waits for a step or a load. Failures go to error(), unless a call says
/// otherwise.
class Player {
 public:
  Player(Source first, std::shared_ptr<Device> device, ModeSearch::Finder finder = find_modes);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  /// Waits for a replay that is being saved.
  ~Player();

  /// The running scene goes on until the new one is ready, or if that fails. Ask first if unsaved(). A scene
  /// file is opened again whenever it is saved, and undo() then brings back any unsaved set-up.
  void open(const std::string& name);
  /// Gives up the job(), and leaves the scene as it was.
  void cancel();

  /// Back to time 0, with the set-up and the pins as they are now.
  void reset();
  void set_paused(bool paused) { thread_.set_paused(paused); }
  void step_once() { thread_.step_once(); }
  /// Pauses at this frame of the history, with the set-up that it had. The next
  /// command or edit ends the history there.
  void seek(long index);
  /// A gesture on what frame() shows: Grab, MoveGrab, Release, Pin, Unpin or Throw.
  void send(const Command& command);

  /// Changes settings or bodies from the next step on. `what` names the change, as "friction". Calls with the
  /// same `what` are undone together, until end_edit(). A change that is refused is taken back.
  void edit(SceneDescription setup, const std::string& what);
  void end_edit() { document_.end_change(); }
  /// Adds a body, as an edit: gives it a name of its own, a size that suits the scene, and a free place above
  /// it.
  void add_body(const Shape& shape, BodyKind kind);
  void undo();
  void redo();

  /// With pins as handles, colliders where they were dragged, and the camera.
  /// With `latest`, it has the edits that a rewind has gone back before.
  void save_scene(const std::filesystem::path& file, bool latest = false);
  /// The whole history.
  void save_replay(const std::filesystem::path& file);

  /// Tells replays and saved scenes where the window looks from. Call it whenever that changes.
  void set_camera(const CameraDescription& camera);
  /// A new frame() answers it, even in a pause.
  void inquire(const Inquiry& inquiry);
  /// For recording: the simulation waits for update() to take each step's frame.
  void take_every_frame(bool every) { thread_.take_every_frame(every); }
  /// For a window that reads positions straight from the device. It lasts until frame().scene changes.
  void stop_host_copies();
  void dismiss_messages();

  /// Collects what the background has finished, and returns whether frame() is new. Throws if the first scene
  /// fails, as there is then nothing to show.
  bool update();

  [[nodiscard]] const Device& device() const { return *device_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  /// The latest steps up to frame(), the oldest first.
  [[nodiscard]] const std::deque<Sample>& samples() const { return samples_.shown(); }
  /// The scene with every edit, even those on their way, and without thrown balls. Needs a frame().scene.
  [[nodiscard]] const SceneDescription& setup() const { return document_.scene(); }
  /// Counts the scenes opened, not reloaded. The camera should face each.
  [[nodiscard]] int openings() const { return openings_; }
  /// The scene file that was opened or saved last. Empty for a preset, mesh or replay.
  [[nodiscard]] const std::filesystem::path& file() const { return watch_.file(); }
  /// Whether another program has saved that file since, and it has not been reloaded.
  [[nodiscard]] bool file_is_ahead() const { return file_is_ahead_; }
  /// Whether setup() differs from what was opened or saved.
  [[nodiscard]] bool unsaved() const { return document_.unsaved(); }
  /// The `what` of the edit that they would undo or redo. Empty if none.
  [[nodiscard]] std::string undoable() const { return document_.undoable(); }
  [[nodiscard]] std::string redoable() const { return document_.redoable(); }
  [[nodiscard]] bool paused() const { return thread_.paused(); }
  [[nodiscard]] std::optional<Job> job() const;
  /// Whether the scene is running without modes that are on their way.
  [[nodiscard]] bool awaits_modes() const { return frame_.lacks_modes && search_.running(); }
  /// The last failure, or empty.
  [[nodiscard]] const std::string& error() const { return error_; }
  /// The last piece of good news, as "Saved cow.toml", or empty.
  [[nodiscard]] const std::string& news() const { return news_; }

 private:
  /// A scene on its way, until its first frame comes.
  struct Opening {
    std::string name;
    FileWatch watch;
    std::vector<std::string> overrides;
    bool reloads = false;
    int run = 0;  ///< Like the next two, set once it is meshed.
    SceneDescription scene{};
    std::stop_source stop{};
  };

  void open(Source source, bool reloads);
  void take_loaded(Loader::Loaded loaded);
  void take_meshed_edit(Loader::Loaded loaded);
  void finish_opening(Opening opening);
  [[nodiscard]] bool is_opening() const { return meshing_ || !starting_scenes_.empty(); }
  [[nodiscard]] bool is_adding() const { return loader_.busy() && !meshing_ && adds_body_; }
  void dispatch_edit();
  void post_edit(Command command);
  void follow_frame();
  void supply_modes(bool frame_is_new);
  /// Turns its failure into error(), and returns whether it succeeded.
  bool attempt(const std::function<void()>& work);

  std::shared_ptr<Device> device_;
  Frame frame_;
  SampleLog samples_;
  Document document_;
  FileWatch watch_;
  std::vector<std::string> overrides_;  ///< Of the watched file.
  std::optional<CameraDescription> camera_;
  std::optional<Opening> meshing_;
  std::vector<Opening> starting_scenes_;  ///< All but the last are cancelled, though perhaps too late.
  std::future<std::string> saving_;       ///< The news of a replay that is being written.

  int runs_ = 0, first_run_ = 0, openings_ = 0;
  long edits_ = 0;              ///< Posted so far.
  SceneDescription posted_;     ///< The set-up that they lead to.
  bool posted_bodies_ = false;  ///< Whether the last was a ChangeScene.
  bool adds_body_ =
      false;  ///< Whether the edit that the loader is meshing is add_body()'s, which is not made yet.
  bool file_is_ahead_ = false;
  bool starting_ = false;
  bool may_fail_ = false;  ///< Whether the user has asked for another scene than the first.
  std::string error_, news_;

  SimulationThread thread_;
  // After the thread, so that they are stopped before the last step is waited for.
  Loader loader_;
  ModeSearch search_;
};

}  // namespace pliant
