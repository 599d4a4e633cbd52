#pragma once

#include <functional>

#include "app/viewer/player/player.hpp"

namespace pliant {

enum class Dialog { none, gallery, files, unsaved, help };

/// Why a file is being chosen.
enum class FilePurpose { open, add_solid, add_cloth, add_collider, save_scene, save_replay };

/// The way from one scene to the next, with the dialogs on that way. It never drops unsaved work unasked.
class Navigator {
 public:
  explicit Navigator(Player& player) : player_(player) {}

  void open(const std::string& name);
  void quit();
  /// To the scene's file or, if it has none or that holds another program's changes, to one that the user
  /// chooses.
  void save();
  void choose_file(FilePurpose purpose);
  void show(Dialog dialog) { dialog_ = dialog; }

  // Answers to dialogs.
  void use_file(const std::filesystem::path& file);
  void discard();
  void cancel();

  /// Goes on with what was waiting for a save, once that has succeeded.
  void update();

  [[nodiscard]] Dialog dialog() const { return dialog_; }
  [[nodiscard]] FilePurpose purpose() const { return purpose_; }
  [[nodiscard]] bool has_quit() const { return has_quit_; }

 private:
  void leave_scene(std::function<void()> departure);

  Player& player_;
  Dialog dialog_ = Dialog::none;
  FilePurpose purpose_ = FilePurpose::open;
  std::function<void()> departure_;  ///< Waits for the scene to be saved or discarded.
  bool has_quit_ = false;
};

}  // namespace pliant
