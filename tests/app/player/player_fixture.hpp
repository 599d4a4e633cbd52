#pragma once

#include <gmock/gmock.h>

#include "app/viewer/player/player.hpp"
#include "tests/app/viewer/eventually.hpp"
#include "tests/support/paths.hpp"

namespace pliant::test {

inline const std::string cube = "[[body]]\nname = 'cube'\nbox = { size = [1, 1, 1], cells = [2, 2, 2] }\n";

/// A Player of that cube, paused. Its verbs wait for what they ask, and return whether it came.
class PlayerTest : public testing::Test {
 protected:
  void SetUp() override { begin(cube); }

  void begin(std::string_view scene, std::shared_ptr<Device> device = make_cpu_device(1),
             ModeSearch::Finder finder = find_modes) {
    player.emplace(Source{folder.write("first.toml", scene)}, std::move(device), std::move(finder));
    player->set_paused(true);
    ASSERT_TRUE(settles());
  }

  template <class Condition>
  bool comes_to(Condition condition) {
    return eventually(
        [&] {
          player->update();
          return condition();
        },
        std::chrono::milliseconds(1));
  }

  bool settles() {
    return comes_to([&] {
      return !player->job() && frame().scene && player->setup().settings == frame().settings &&
             std::ssize(player->setup().bodies) + frame().marks.balls == std::ssize(frame().model().bodies);
    });
  }

  bool steps(int count) {
    const long end = frame().index + count;
    for (int step = 0; step < count; ++step) player->step_once();
    return comes_to([&] { return frame().index == end; });
  }

  bool seeks(long index) {
    player->seek(index);
    return comes_to([&] { return frame().index == index; });
  }

  bool restarts() {
    const int run = frame().run;
    player->reset();
    return comes_to([&] { return frame().run != run; });
  }

  bool fails_with(const std::string& cause) {
    const bool failed = comes_to([&] { return !player->error().empty(); });
    EXPECT_THAT(player->error(), testing::HasSubstr(cause));
    return failed;
  }

  template <class Change>
  void edit(const std::string& what, Change change) {
    SceneDescription setup = player->setup();
    change(setup);
    player->edit(setup, what);
  }

  void set_budget(int iterations) {
    edit("budget", [&](SceneDescription& setup) { setup.settings.iterations = iterations; });
  }

  [[nodiscard]] const Frame& frame() const { return player->frame(); }
  [[nodiscard]] std::vector<glm::vec3> shown() const {
    std::vector<glm::vec3> points;
    for (const Float4& point : frame().positions.to_vector()) points.emplace_back(point.x, point.y, point.z);
    return points;
  }

  TempDir folder;
  std::optional<Player> player;
};

}  // namespace pliant::test
