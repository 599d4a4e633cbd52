#pragma once

#include "app/viewer/desk.hpp"
#include "engine/scene/parameters.hpp"

namespace pliant {

/// Controls for rows of the parameter table, which gives their units, ranges and tooltips. Bind them to
/// `setup`, and submit() makes an edit of what the user changed. Each returns whether that was anything.
class Form {
 public:
  explicit Form(Desk& desk) : setup(desk.player.setup()), desk_(desk) {}

  /// A click on the value types an exact one.
  bool slider(const char* label, const Parameter& about, double& value);
  bool slider(const char* label, const Parameter& about, int& value);
  /// An empty `value` is "auto", and then `typical` shows. Moving the slider takes over from it.
  bool slider(const char* label, const Parameter& about, std::optional<double>& value, double typical);
  /// Three numbers to drag or type. `speed` is in their unit for each point of travel.
  bool vector(const char* label, const Parameter& about, glm::dvec3& value, double speed);
  bool flag(const char* label, const Parameter& about, bool& value);
  std::optional<int> choice(const char* label, const Parameter& about, int chosen);

  /// Names a change that was made to `setup` in another way.
  bool note_change(const std::string& what, bool changed = true);
  void submit();

  SceneDescription setup;

 private:
  std::optional<double> draw_slider(const char* label, const Parameter& about, double value, bool* automatic);
  std::optional<double> draw_value(const Parameter& about, double value);

  Desk& desk_;
  std::string change_;
};

}  // namespace pliant
