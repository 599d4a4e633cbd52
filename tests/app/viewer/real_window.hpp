#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <optional>

#include "engine/scene/load_scene.hpp"
#include "tests/app/viewer/desktop.hpp"

namespace pliant::test {

/// The whole program in a real window, judged by what is on the screen. Pictures are kept in the build's
/// screenshots/. A wait that fails throws, and so ends the test.
class RealWindow : public testing::Test {
 protected:
  /// Leaves the scene paused at time 0, and the cursor in the sky.
  void open(const std::filesystem::path& scene, const std::string& search_path = "");
  void open_falling_block(const std::string& search_path = "");
  /// Needs the scene to be paused after time 0.
  void reset();
  /// Needs steps of 0.01 s, and the scene not to have played since it was reset.
  void take_steps(int steps);

  /// For a seek, which take_steps() then goes on from.
  void await_step(int step);

  void click(glm::ivec2 pixel);
  /// Types into the field that has the keyboard, and presses Enter.
  void enter(const std::string& text);
  /// A file in the working directory, once it is there.
  std::filesystem::path await_file(const std::string& name);
  /// Saves the set-up under a new name, and reads it back.
  SceneDescription save_scene(const std::string& name);
  int await_exit_status();

  void await_title(const std::string& title);
  Screenshot await_picture(const std::string& what, const std::function<bool(const Screenshot&)>& check);
  Silhouette await_solid(const std::string& what, const std::function<bool(const Silhouette&)>& check);
  Silhouette look(const std::string& what);

  TempDir folder;
  std::optional<Desktop> desktop;

 private:
  std::string scene_name_;
  int steps_taken_ = 0;
};

}  // namespace pliant::test
