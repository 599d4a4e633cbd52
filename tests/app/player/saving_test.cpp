// Scenes, replays and autosaves.
#include "engine/play/replay_file.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/user_folders.hpp"
#include "tests/app/player/player_fixture.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;

TEST_F(PlayerTest, SavesAReplayThatGivesWhatItShowed) {
  player->set_camera({{1, 2, 3}, {0, 0, 0}});
  edit("gravity", [](SceneDescription& setup) { setup.settings.gravity = {1, 0, 0}; });
  player->send(Grab{0, {0.5, 0.5, 0.5}, 0.1});
  player->send(MoveGrab{{0.5, 0.7, 0.5}});
  ASSERT_TRUE(steps(3));
  player->send(Throw{{0, 2, 0}, {0, -1, 0}, 0.1});
  edit("young", [](SceneDescription& setup) { setup.bodies[0].material.young = 3e5; });
  ASSERT_TRUE(steps(3));
  const std::vector<glm::vec3> end = shown();
  ASSERT_TRUE(seeks(1));
  player->save_replay(folder.path() / "a b.replay");
  ASSERT_TRUE(comes_to([&] { return !player->news().empty(); }));

  const Replay replay = load_replay(folder.path() / "a b.replay");
  Timeline direct(replay, nullptr, make_cpu_device(1));
  while (direct.frame() < replay.frames) direct.step();
  EXPECT_EQ(fingerprint(direct.simulation()), replay.fingerprint);
  EXPECT_EQ(direct.camera()->eye, glm::dvec3(1, 2, 3));

  player->open(folder.path() / "a b.replay");
  ASSERT_TRUE(settles());
  EXPECT_EQ(frame().last_index, 6);
  ASSERT_TRUE(seeks(6));
  EXPECT_EQ(shown(), end);
  EXPECT_FALSE(player->unsaved());
}

TEST_F(PlayerTest, SavesItsSetUpWithoutReloadingItOrSaysWhyNot) {
  set_budget(7);
  player->send(Pin{0, {0.5, 0.5, 0.5}, 0.1});
  player->set_camera({{1, 2, 3}, {0, 0, 0}});
  ASSERT_TRUE(steps(2));
  player->save_scene("/dev/full");
  EXPECT_THAT(player->error(), HasSubstr("No space"));
  EXPECT_TRUE(player->unsaved());

  player->save_scene(folder.path() / "saved.toml");
  EXPECT_FALSE(player->unsaved());
  const SceneDescription saved = load_scene(player->file());
  EXPECT_EQ(saved.settings.iterations, 7);
  EXPECT_EQ(saved.bodies.at(0).handles.size(), 1U);
  EXPECT_EQ(saved.camera->eye, glm::dvec3(1, 2, 3));
  const int run = frame().run;
  player->set_paused(false);
  ASSERT_TRUE(comes_to([&] { return frame().report.time > 0.5; }));
  EXPECT_EQ(frame().run, run);
}

TEST_F(PlayerTest, KeepsWhatARewindWouldLose) {
  std::filesystem::remove_all(state_folder());
  ASSERT_TRUE(steps(3));
  set_budget(7);
  ASSERT_TRUE(steps(3) && seeks(1));
  player->save_scene(folder.path() / "latest.toml", true);
  EXPECT_EQ(load_scene(player->file()).settings.iterations, 7);
  player->send(Grab{0, {0, 0, 0}, 1});
  ASSERT_TRUE(comes_to([&] { return frame().last_index == 1; }));
  const std::filesystem::path kept =
      std::filesystem::directory_iterator(state_folder() / "autosaves")->path();
  EXPECT_EQ(load_replay(kept).frames, 6);
  EXPECT_THAT(player->news(), HasSubstr(kept.string()));
}

TEST_F(PlayerTest, KeepsEachRunThatWasWorkedOnWhenItEnds) {
  std::filesystem::remove_all(state_folder());
  ASSERT_TRUE(steps(2) && restarts());
  EXPECT_FALSE(exists(state_folder()));
  set_budget(7);
  ASSERT_TRUE(steps(3) && restarts());
  player->send(Pin{0, {0, 0, 0}, 1});
  ASSERT_TRUE(steps(4));
  player.reset();

  std::map<long, int> first_budgets;
  for (const auto& file : std::filesystem::directory_iterator(state_folder() / "autosaves")) {
    const Replay replay = load_replay(file.path());
    first_budgets[replay.frames] = replay.scene.settings.iterations;
  }
  EXPECT_EQ(first_budgets, (std::map<long, int>{{3, 100}, {4, 7}}));
}

}  // namespace
}  // namespace pliant::test
