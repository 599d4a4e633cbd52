#include "app/viewer/navigator.hpp"

#include <utility>

namespace pliant {

void Navigator::open(const std::string& name) {
  leave_scene([this, name] { player_.open(name); });
}

void Navigator::quit() {
  leave_scene([this] { has_quit_ = true; });
}

void Navigator::save() {
  if (player_.file().empty() || player_.file_is_ahead()) return choose_file(FilePurpose::save_scene);
  purpose_ = FilePurpose::save_scene;
  use_file(std::filesystem::path(player_.file()));
}

void Navigator::choose_file(FilePurpose purpose) {
  if (purpose != FilePurpose::open && !player_.frame().scene) return;
  purpose_ = purpose;
  dialog_ = Dialog::files;
}

void Navigator::use_file(const std::filesystem::path& file) {
  dialog_ = Dialog::none;
  player_.dismiss_messages();
  switch (purpose_) {
    case FilePurpose::open:
      return open(file);
    case FilePurpose::add_solid:
      return player_.add_body(MeshFile{file}, BodyKind::solid);
    case FilePurpose::add_cloth:
      return player_.add_body(MeshFile{file}, BodyKind::cloth);
    case FilePurpose::add_collider:
      return player_.add_body(MeshFile{file}, BodyKind::collider);
    case FilePurpose::save_scene:
      return player_.save_scene(file, departure_ != nullptr);
    case FilePurpose::save_replay:
      return player_.save_replay(file);
  }
}

void Navigator::discard() {
  dialog_ = Dialog::none;
  if (departure_) std::exchange(departure_, nullptr)();
}

void Navigator::cancel() {
  dialog_ = Dialog::none;
  departure_ = nullptr;
}

void Navigator::update() {
  if (!departure_ || dialog_ != Dialog::none) return;
  if (!player_.error().empty()) return cancel();
  if (!player_.unsaved()) discard();
}

void Navigator::leave_scene(std::function<void()> departure) {
  departure_ = std::move(departure);
  dialog_ = Dialog::unsaved;
  if (!player_.unsaved()) discard();
}

}  // namespace pliant
