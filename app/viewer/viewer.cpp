#include "app/viewer/viewer.hpp"

#include <array>
#include <chrono>
#include <tuple>
#include <utility>

#include "app/viewer/dialogs/dialogs.hpp"
#include "app/viewer/gui/gui.hpp"
#include "app/viewer/panels/panels.hpp"
#include "app/viewer/photographer.hpp"
#include "app/viewer/shortcuts.hpp"
#include "app/viewer/status.hpp"

namespace pliant {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double idle_poll_seconds = 0.004;
constexpr std::chrono::seconds life_of_news(8);

class Viewer {
 public:
  Viewer(Source first, std::shared_ptr<Device> device) : player_(std::move(first), std::move(device)) {}

  /// Draws only when something has changed, as software OpenGL takes its time from the simulation.
  void run(const std::function<bool()>& interrupted) {
    bool moved = true;
    while (!desk_.navigator.has_quit() && !interrupted()) {
      const std::vector<Event> events = window_.take_events(moved ? 0 : idle_poll_seconds);
      moved = player_.update();
      if (moved) desk_.follow_frame();
      desk_.navigator.update();
      desk_.recorder.collect();
      if (notices_changed() || moved || !events.empty()) draw(events);
    }
    desk_.recorder.finish();
  }

 private:
  /// What can change on screen with no event and no new frame: the job, the messages, and some flags.
  using Notices = std::tuple<std::optional<Job>, std::string, std::string, Messages, std::array<bool, 5>>;

  bool notices_changed() {
    const bool has_error =
        !player_.error().empty() || !desk_.messages.error.empty() || !desk_.messages.refusal.empty();
    if (!has_error && Clock::now() > noticed_ + life_of_news) desk_.dismiss_messages();
    const Notices now{player_.job(),
                      player_.error(),
                      player_.news(),
                      desk_.messages,
                      {player_.paused(), player_.unsaved(), player_.awaits_modes(),
                       desk_.recorder.recording(), desk_.recorder.finishing()}};
    if (std::exchange(notices_, now) == now) return false;
    noticed_ = Clock::now();
    return true;
  }

  void draw(const std::vector<Event>& events) {
    const glm::ivec2 size = window_.size();
    desk_.stage.view.size = size;
    // Before the events, as they may aim at a window that has been resized, and after, as they may zoom.
    fit_panels();
    for (const Event& event : events) {
      gui_.lay_out([&] { lay_out(event); }, event);
      if (&event != &events.back()) settle();
    }
    fit_panels();
    settle();
    desk_.update_view();
    desk_.recorder.capture(size, [&](glm::ivec2 wanted, bool panels) {
      if (!photographer_) photographer_.emplace();
      return photographer_->take(desk_, wanted, panels ? std::optional(gui_.scale()) : std::nullopt);
    });
    if (!desk_.recorder.recording()) photographer_.reset();
    desk_.stage.draw();
    gui_.draw();
    window_.present();
    window_.set_title(window_title(player_, desk_.recorder.recording()));
  }

  void fit_panels() { gui_.resize(desk_.stage.view.size, window_.content_scale() * desk_.zoom); }

  void settle() {
    gui_.settle([&] { lay_out(Disturbed{}); });
  }

  void lay_out(const Event& event) {
    Camera& camera = desk_.stage.view.camera;
    camera.set_viewport(viewport_between_panels(desk_));
    if (std::exchange(openings_, player_.openings()) != player_.openings()) desk_.face_new_scene();
    obey(event);
    draw_panels(desk_, camera);
    draw_notices(desk_);
    dialogs_.draw(desk_.navigator, player_);
    if (!ImGui::IsAnyItemActive()) player_.end_edit();
  }

  void obey(const Event& event) {
    const ImGuiIO& io = ImGui::GetIO();
    if (const auto* file = std::get_if<FileDropped>(&event)) desk_.navigator.open(file->path);
    if (std::holds_alternative<CloseRequested>(event)) desk_.navigator.quit();
    if (!io.WantTextInput) obey_key(desk_, event);
    desk_.tools.handle(event, io.WantCaptureMouse, gui_.scale());
    desk_.select_held_body();
  }

  Player player_;  ///< First, so that the window is gone before the last step is waited for.
  Window window_;
  Gui gui_{&window_};
  Desk desk_{player_};
  Dialogs dialogs_;
  std::optional<Photographer> photographer_;
  int openings_ = 0;
  Notices notices_;
  Clock::time_point noticed_;
};

}  // namespace

int run_viewer(Source first, std::shared_ptr<Device> device, const std::function<bool()>& interrupted) {
  Viewer(std::move(first), std::move(device)).run(interrupted);
  return 0;
}

}  // namespace pliant
