// Editing the set-up, and saving it.
#include <fmt/core.h>

#include <utility>

#include "app/viewer/player/player.hpp"
#include "engine/output_files.hpp"
#include "engine/play/arrange.hpp"
#include "engine/play/replay_file.hpp"
#include "engine/scene/write_scene.hpp"
#include "engine/solver/vertices.hpp"

namespace pliant {
namespace {

void save(const std::filesystem::path& file, std::string_view text) {
  prepare_file(file, "Saving to");
  write_whole(behind_links(file), text);
}

}  // namespace

void Player::edit(SceneDescription setup, const std::string& what) {
  if (!frame_.scene || setup == document_.scene() || !attempt([&] { check_description(setup); })) return;
  document_.change(std::move(setup), what);
  dispatch_edit();
}

void Player::add_body(const Shape& shape, BodyKind kind) {
  if (!frame_.scene) return;
  if (job()) {
    error_ = "a body can be added once the work in hand is done, or cancelled";
    return;
  }
  std::vector<glm::dvec3> positions;
  const auto download = [&] {
    for (const Float4& point : frame_.positions.to_vector()) positions.push_back(to_dvec3(point));
  };
  if (!attempt(download)) return;
  const auto describe = [scene = setup(), model = frame_.scene->model, positions, shape, kind]() mutable {
    add_newcomer(scene, *model, positions, shape, kind);
    check_description(scene);
    return Replay{std::move(scene)};
  };
  // A file may have been exported again since a body was made of it.
  loader_.begin("Adding a body", describe,
                std::holds_alternative<MeshFile>(shape) ? nullptr : frame_.scene->model);
  adds_body_ = true;
}

void Player::undo() {
  if (document_.undo()) dispatch_edit();
}

void Player::redo() {
  if (document_.redo()) dispatch_edit();
}

/// Only an edit that needs new meshes goes by way of the loader, so all others keep their order with steps.
void Player::dispatch_edit() {
  error_.clear();
  if (!meshing_ && !is_adding()) loader_.cancel();
  SceneDescription same_bodies = posted_;
  same_bodies.settings = setup().settings;
  if (same_bodies == setup() && (frame_.edits == edits_ || !posted_bodies_))
    return post_edit(ChangeSettings{setup().settings});
  if (loader_.busy() || can_lend_all(frame_.model(), setup())) return post_edit(ChangeScene{setup()});
  loader_.begin(
      "Meshing", [scene = setup()] { return Replay{scene}; }, frame_.scene->model);
  adds_body_ = false;
}

void Player::take_meshed_edit(Loader::Loaded loaded) {
  if (adds_body_) {
    const BodyDescription& body = loaded.replay.scene.bodies.back();
    SceneDescription scene = setup();  // It may have been edited meanwhile.
    admit(scene, body);
    document_.change(std::move(scene), "adding " + body.name);
    document_.end_change();
  }
  post_edit(ChangeScene{setup(), std::move(loaded.model)});
}

/// It replaces an edit that is still waiting, and so must bring all that that one did.
void Player::post_edit(Command command) {
  posted_ = setup();
  if (frame_.overlap) return reset();  // Nothing is running yet.
  posted_bodies_ = std::holds_alternative<ChangeScene>(command);
  thread_.post([first_run = first_run_, number = ++edits_,
                command = std::move(command)](Runner& runner) { runner.edit(first_run, number, command); },
               SimulationThread::Kind::edit);
}

void Player::save_scene(const std::filesystem::path& file, bool latest) {
  if (!frame_.scene) return;
  dismiss_messages();
  attempt([&] {
    SceneDescription scene = latest ? document_.latest() : setup();
    const int pins_left_out = add_marks(scene, frame_.model(), frame_.marks);
    if (camera_) scene.camera = camera_;
    check_description(scene);
    save(file, scene_text(scene, absolute(file).parent_path()));
    file_is_ahead_ = false;
    document_.mark_saved();
    watch_ = FileWatch(file);
    overrides_.clear();
    news_ = "Saved " + file.string();
    if (pins_left_out > 0)
      news_ += fmt::format(", without {} of the pins: they overlap handles or each other", pins_left_out);
  });
}

void Player::save_replay(const std::filesystem::path& file) {
  if (!frame_.scene) return;
  dismiss_messages();
  const auto task = std::make_shared<std::packaged_task<std::string(Runner&)>>([file](Runner& runner) {
    save(file, replay_text(runner.timeline().signed_replay(), absolute(file).parent_path()));
    return "Saved " + file.string();
  });
  if (saving_.valid()) attempt([&] { saving_.get(); });
  saving_ = task->get_future();
  thread_.post([task](Runner& runner) { (*task)(runner); });
}

}  // namespace pliant
