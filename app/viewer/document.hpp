#pragma once

#include <deque>
#include <optional>

#include "engine/scene/description.hpp"

namespace pliant {

/// The set-up that the user edits, with undo, and whether it has been saved.
class Document {
 public:
  /// Forgets all that came before.
  void open(SceneDescription scene);
  /// Takes the scene as it was saved by another program. That can be undone.
  void reload(SceneDescription scene);
  /// Changes with the same `what` are undone together, until end_change().
  void change(SceneDescription scene, const std::string& what);
  void end_change() { changing_.clear(); }
  /// These two return whether there was anything to do.
  bool undo() { return travel(past_, future_); }
  bool redo() { return travel(future_, past_); }
  /// Takes the set-up that the simulation has: an edit was refused, or it is at another time.
  void follow(SceneDescription scene);
  /// Before going to another time. If the set-up is another there, undo() brings this one back.
  void leave();
  void mark_saved();

  [[nodiscard]] const SceneDescription& scene() const { return scene_; }
  /// As the user last left it, which a rewind may have taken out of scene().
  [[nodiscard]] const SceneDescription& latest() const { return worked_on_ ? *worked_on_ : scene_; }
  [[nodiscard]] bool unsaved() const;
  [[nodiscard]] std::string undoable() const { return past_.empty() ? "" : past_.back().what; }
  [[nodiscard]] std::string redoable() const { return future_.empty() ? "" : future_.back().what; }

 private:
  struct Version {
    SceneDescription scene;
    std::string what;
  };

  bool travel(std::deque<Version>& from, std::deque<Version>& to);
  void remember(SceneDescription scene, std::string what);

  SceneDescription scene_, saved_;
  std::optional<SceneDescription> left_;
  std::optional<SceneDescription> worked_on_;  ///< What the last change since the save made of it.
  std::deque<Version> past_, future_;
  std::string changing_;
  std::deque<Version>* travelled_to_ =
      nullptr;  ///< Where the last undo or redo put what it left, until anything else happens.
};

}  // namespace pliant
