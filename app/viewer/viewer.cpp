#include "app/viewer/viewer.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "app/viewer/control_panel.hpp"
#include "app/viewer/gestures.hpp"
#include "app/viewer/gui.hpp"
#include "app/viewer/overlays.hpp"
#include "app/viewer/status.hpp"

namespace pliant {
namespace {

constexpr double idle_poll_seconds = 0.004;
/// ImGui takes this many frames to react to an event and to size what then appears.
constexpr int frames_to_settle = 3;

class Viewer {
 public:
  Viewer(Source scene, std::shared_ptr<Device> device) : player_(std::move(scene), std::move(device)) {}

  /// Draws only when something has changed, as software OpenGL takes its time from the simulation.
  void run() {
    int frames_owed = frames_to_settle;
    while (!window_.closed()) {
      const std::vector<Event> events = window_.take_events(frames_owed > 0 ? 0 : idle_poll_seconds);
      const bool moved = player_.update();
      if (std::exchange(last_notices_, notices()) != notices() || !events.empty())
        frames_owed = frames_to_settle;
      if (moved || frames_owed > 0) draw_frame(events, moved);
      frames_owed = std::max(frames_owed - 1, 0);
    }
  }

 private:
  using Notices = std::tuple<std::string, std::string, bool>;

  [[nodiscard]] Notices notices() const {
    return {background_work(player_), player_.error(), player_.paused()};
  }

  void draw_frame(const std::vector<Event>& events, bool moved) {
    gui_.begin_frame();
    stage_.camera().set_viewport({glm::max(window_.size(), 1), control_panel_reach()});
    if (moved) {
      stage_.show(player_.frame(), player_.device());
      if (stage_.reads_device() && !player_.frame().host_positions.empty()) player_.stop_host_copies();
      gestures_.follow_run();
    }
    for (const Event& event : events) gestures_.handle(event, ImGui::GetIO().WantCaptureMouse);

    const Highlight held = gestures_.held_patch();
    stage_.draw(glm::max(window_.framebuffer_size(), 1), held);
    if (held.body >= 0) draw_tether(stage_.camera().pixel_of(held.centre), gestures_.cursor());
    draw_control_panel(player_);
    draw_status_line(player_);
    draw_notice(player_);
    gui_.end_frame();
    window_.present();
    window_.set_title(window_title(player_));
  }

  Player player_;  ///< First, so that the window is gone before the last step is waited for.
  Window window_;
  Gui gui_{window_};
  Stage stage_;
  Gestures gestures_{player_, stage_};
  Notices last_notices_;
};

}  // namespace

int run_viewer(Source scene, std::shared_ptr<Device> device) {
  Viewer(std::move(scene), std::move(device)).run();
  return 0;
}

}  // namespace pliant
