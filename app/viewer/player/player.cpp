// Opening scenes, playing them, and collecting what the background has done.
#include "app/viewer/player/player.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <utility>

#include "app/viewer/finished.hpp"
#include "engine/play/arrange.hpp"
#include "engine/play/replay_file.hpp"

namespace pliant {
namespace {

/// A scene's own `frames` are for `pliant run`. Here its history is empty.
Replay live(SceneDescription scene) { return {.scene = std::move(scene), .modes_are_cued = true}; }

}  // namespace

Player::Player(Source first, std::shared_ptr<Device> device, ModeSearch::Finder finder)
    : device_(std::move(device)),
      thread_(device_),
      search_(std::move(finder), std::max(device_->threads() / 2, 1)) {
  open(std::move(first), false);
}

Player::~Player() {
  if (saving_.valid()) saving_.wait();
}

void Player::open(const std::string& name) {
  may_fail_ = true;
  open({name}, false);
}

void Player::open(Source source, bool reloads) {
  cancel();
  dismiss_messages();
  const std::filesystem::path path = source.name;
  const bool is_scene_file = boost::iequals(path.extension().string(), ".toml");
  meshing_ =
      Opening{path.filename(), is_scene_file ? FileWatch(path) : FileWatch(), source.overrides, reloads};
  const auto describe = [source = std::move(source)] {
    Replay replay = load_replay(source.name, source.overrides);
    return is_replay_file(source.name) ? replay : live(std::move(replay.scene));
  };
  loader_.begin("Reading " + meshing_->name, describe, nullptr);
}

void Player::cancel() {
  loader_.cancel();
  meshing_.reset();
  for (Opening& opening : starting_scenes_) opening.stop.request_stop();
  if (frame_.scene) document_.follow(posted_);
}

void Player::reset() {
  if (!frame_.scene || is_opening()) return;
  dismiss_messages();
  thread_.start({live(posted_),
                 frame_.scene->model,
                 ++runs_,
                 first_run_,
                 search_.modes(),
                 {},
                 frame_.overlap.has_value()});
}

void Player::seek(long index) {
  document_.leave();
  thread_.set_paused(true);
  thread_.post([index](Runner& runner) { runner.seek(index); }, SimulationThread::Kind::seek);
}

void Player::send(const Command& command) {
  if (!frame_.scene) return;
  thread_.post([run = frame_.run, seen = frame_.scene->model,
                command](Runner& runner) { runner.send(run, *seen, command); },
               SimulationThread::Kind::gesture);
}

void Player::set_camera(const CameraDescription& camera) {
  if (std::exchange(camera_, camera) != camera)
    thread_.post([camera](Runner& runner) { runner.look_from(camera); });
}

void Player::inquire(const Inquiry& inquiry) {
  thread_.post([inquiry](Runner& runner) { runner.inquire(inquiry); });
}

void Player::stop_host_copies() {
  thread_.post([scene = frame_.scene](Runner& runner) { runner.stop_host_copies(scene); });
}

void Player::dismiss_messages() {
  error_.clear();
  news_.clear();
}

std::optional<Job> Player::job() const {
  if (loader_.busy()) return loader_.job();
  if (starting_scenes_.empty() || starting_scenes_.back().stop.stop_requested()) return std::nullopt;
  return Job{"Starting " + starting_scenes_.back().name, 1};
}

bool Player::update() {
  SimulationThread::Mail mail = thread_.collect(frame_);
  starting_ = mail.starting;
  if (const auto started = std::ranges::find(starting_scenes_, frame_.run, &Opening::run);
      started != starting_scenes_.end()) {
    finish_opening(std::move(*started));
    starting_scenes_.erase(started);
  }
  if (!starting_) starting_scenes_.clear();
  if (!mail.news.empty()) news_ = std::move(mail.news);
  if (mail.error) attempt([&] { std::rethrow_exception(mail.error); });
  if (mail.new_frame) samples_.follow(frame_, std::move(mail.samples));
  if (mail.new_frame || mail.error) follow_frame();

  const bool loaded = attempt([&] {
    if (std::optional<Loader::Loaded> result = loader_.take()) take_loaded(std::move(*result));
  });
  if (!loaded) cancel();
  if (frame_.scene) attempt([&] { supply_modes(mail.new_frame); });
  if (saving_.valid() && finished(saving_)) attempt([&] { news_ = saving_.get(); });
  if (!is_opening() && watch_.was_saved()) {
    file_is_ahead_ = true;
    open({watch_.file(), overrides_}, true);
  }
  return mail.new_frame;
}

void Player::take_loaded(Loader::Loaded loaded) {
  if (!meshing_) return take_meshed_edit(std::move(loaded));
  Opening& opening = starting_scenes_.emplace_back(*std::exchange(meshing_, std::nullopt));
  opening.run = ++runs_;
  opening.scene = loaded.replay.scene;
  thread_.start({std::move(loaded.replay), std::move(loaded.model), runs_, runs_, nullptr,
                 opening.stop.get_token(), !opening.reloads || frame_.overlap});
}

void Player::finish_opening(Opening opening) {
  first_run_ = opening.run;
  watch_ = std::move(opening.watch);
  overrides_ = std::move(opening.overrides);
  file_is_ahead_ = false;
  camera_.reset();
  posted_ = opening.scene;
  if (opening.reloads) {
    news_ = "Reloaded " + opening.name + (unsaved() ? ". Undo brings back what was changed here." : "");
    document_.reload(std::move(opening.scene));
  } else {
    document_.open(std::move(opening.scene));
    ++openings_;
    news_ = fmt::format("{}", fmt::join(frame_.model().notes(), "\n"));
  }
}

/// Once no edit is on its way, the simulation knows best what the set-up is.
void Player::follow_frame() {
  if (!frame_.scene || frame_.overlap || frame_.edits != edits_ || starting_ || (loader_.busy() && !meshing_))
    return;
  posted_ = setup_of(frame_.model(), frame_.settings, frame_.marks);
  document_.follow(posted_);
}

/// While it plays back, the cues bring them.
void Player::supply_modes(bool frame_is_new) {
  const bool found = search_.follow(frame_);
  if ((found || frame_is_new) && search_.modes() && frame_.lacks_modes && frame_.index == frame_.last_index)
    send(UseModes{search_.modes()});
}

bool Player::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& failure) {
    if (!frame_.scene && !may_fail_) throw;
    error_ = failure.what();
    return false;
  }
}

}  // namespace pliant
