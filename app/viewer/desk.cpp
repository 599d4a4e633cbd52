#include "app/viewer/desk.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace pliant {

void Desk::follow_frame() {
  const Frame& frame = player.frame();
  stage.show(frame, player.device());
  if (stage.reads_device() && !frame.host_positions.empty()) player.stop_host_copies();
  tools.follow_frame();

  if (frame.run != run_ || !player.paused()) sought_.reset();
  if (frame.run == run_ && frame.index == index_ + 1 && !sought_)
    recorder.add_time(frame.report.time - time_);
  legend.follow(frame.insight, frame.run != run_ || sought_);
  if (sought_ == frame.index) sought_.reset();
  run_ = frame.run;
  index_ = frame.index;
  time_ = frame.report.time;
}

void Desk::face_new_scene() {
  Camera camera;
  camera.set_viewport(stage.view.camera.viewport());
  camera.face(player.frame().model());
  stage.view.camera = camera;
  selection.clear();
  bodies_ = player.setup().bodies.size();
  tolerated_budget = 0;
}

void Desk::update_view() {
  const Frame& frame = player.frame();
  if (!frame.scene) return;
  View& view = stage.view;
  if (view.look.paint == Paint::sweep_colours && player.setup().settings.solver != SolverKind::pbng) {
    view.look.paint = Paint::body;
  }
  const std::vector<BodyDescription>& bodies = player.setup().bodies;
  if (std::exchange(bodies_, bodies.size()) < bodies.size()) selection = bodies.back().name;
  view.legend_high = static_cast<float>(legend.high());
  view.highlights = tools.highlights();
  const std::optional<int> selected = selected_body();
  if (selected && *selected < std::ssize(frame.model().bodies)) {
    view.highlights.push_back(
        {*selected, {}, std::numeric_limits<double>::infinity(), Highlight::Kind::selected});
  }
  if (!selected) placing.reset();

  const Inquiry inquiry{view.look, shows_panels && shows_plots};
  if (std::exchange(inquiry_, inquiry) != inquiry) player.inquire(inquiry);
  player.set_camera(view.camera.description());
}

void Desk::select_held_body() {
  if (tools.hold()) selection = player.frame().model().description.bodies[tools.hold()->body()].name;
}

void Desk::step() {
  sought_.reset();
  player.step_once();
}

void Desk::seek(long index) {
  index = std::clamp(index, 0L, player.frame().last_index);
  tools.let_go();
  sought_ = index;
  player.seek(index);
}

void Desk::edit_once(SceneDescription setup, const std::string& what) {
  player.edit(std::move(setup), what);
  player.end_edit();
}

void Desk::remove_selected_body() {
  const std::optional<int> index = selected_body();
  if (!index || player.setup().bodies.size() == 1) return;
  SceneDescription setup = player.setup();
  setup.bodies.erase(setup.bodies.begin() + *index);
  const auto names_it = [&](const auto& tie) { return tie.to == selection; };
  for (BodyDescription& body : setup.bodies) {
    std::erase_if(body.bindings, names_it);
    std::erase_if(body.seams, names_it);
    if (body.wearer == selection) body.wearer.clear();
  }
  edit_once(std::move(setup), "removing " + selection);
}

void Desk::dismiss_messages() {
  player.dismiss_messages();
  messages = {};
}

std::optional<int> Desk::selected_body() const {
  if (!shows_panels || tab != Tab::bodies || !player.frame().scene) return std::nullopt;
  const std::vector<BodyDescription>& bodies = player.setup().bodies;
  const auto found = std::ranges::find(bodies, selection, &BodyDescription::name);
  return found == bodies.end() ? std::nullopt : std::optional<int>(found - bodies.begin());
}

}  // namespace pliant
