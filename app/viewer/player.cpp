#include "app/viewer/player.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "app/viewer/finished.hpp"
#include "engine/scene/load_scene.hpp"

namespace pliant {
namespace {

std::shared_ptr<const PreparedScene> prepare(SceneDescription description) {
  return std::make_shared<PreparedScene>(std::make_shared<const Model>(build_model(std::move(description))));
}

}  // namespace

Player::Player(SceneDescription first_scene, std::shared_ptr<Device> device, ModeSearch::Finder finder)
    : device_(std::move(device)),
      thread_(device_),
      search_(std::move(finder), std::max(device_->threads() / 2, 1)) {
  load(first_scene.name, [first_scene] { return first_scene; });
}

void Player::open(const std::string& scene) {
  opened_another_ = true;
  load(std::filesystem::path(scene).filename(), [scene] { return load_scene(scene); });
}

void Player::reset() {
  if (!frame_.run || !loading_.empty()) return;
  error_.clear();
  thread_.start(frame_.run->scene, settings_, search_.modes());
}

void Player::send(const Command& command) {
  if (const auto* change = std::get_if<ChangeSettings>(&command)) settings_ = change->settings;
  thread_.send(frame_.run, command);
}

bool Player::update() {
  superseded_.remove_if(finished);
  // Asked first: once a start is over, its frame or its error is there to be taken.
  if (!wanted_.valid() && !thread_.starting()) loading_.clear();

  const std::shared_ptr<const Run> earlier_run = frame_.run;
  const bool moved = thread_.take_frame(frame_);
  if (frame_.run != earlier_run) settings_ = frame_.run->first_settings;

  try {
    if (frame_.run) supply_modes(frame_.run != earlier_run);
    if (const std::exception_ptr error = thread_.take_error()) std::rethrow_exception(error);
    if (wanted_.valid() && finished(wanted_)) start_loaded_scene();
  } catch (const std::exception& failure) {
    if (!frame_.run && !opened_another_) throw;
    error_ = failure.what();
    // The change of solver, if that is what failed, is not made.
    settings_.solver = frame_.settings.solver;
    settings_.quasistatic = frame_.settings.quasistatic;
  }
  return moved;
}

void Player::load(std::string name, std::function<SceneDescription()> describe) {
  if (wanted_.valid()) superseded_.push_back(std::move(wanted_));
  wanted_ = std::async(std::launch::async, [describe = std::move(describe)] { return prepare(describe()); });
  loading_ = std::move(name);
  error_.clear();
}

/// A run that was already starting when the modes were found has missed them.
void Player::supply_modes(bool run_is_new) {
  if (search_.follow(frame_) || (run_is_new && search_.modes())) send(UseModes{search_.modes()});
}

void Player::start_loaded_scene() {
  const std::shared_ptr<const PreparedScene> scene = wanted_.get();
  thread_.start(scene, scene->model->description.settings);
}

}  // namespace pliant
