// Stepping, rewinding and starting again.
#include "tests/app/player/player_fixture.hpp"
#include "tests/support/faulty_device.hpp"

namespace pliant::test {
namespace {

TEST_F(PlayerTest, NeverRunsAheadOfRealTimeAndCanShowEveryFrame) {
  const auto start = std::chrono::steady_clock::now();
  player->set_paused(false);
  ASSERT_TRUE(comes_to([&] { return frame().report.time > 0.3; }));
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  EXPECT_LE(frame().report.time,
            elapsed.count() + 2 * frame().settings.time_step);  // Two steps start at once.

  player->take_every_frame(true);
  for (int taken = 0; taken < 5; ++taken) {
    const long before = frame().index;
    std::this_thread::sleep_for(std::chrono::milliseconds(40));
    ASSERT_TRUE(comes_to([&] { return frame().index > before; }));
    if (taken > 1) {
      EXPECT_EQ(frame().index, before + 1);
    }
  }
}

TEST_F(PlayerTest, GoesOnFromARewoundFrameWithTheSetUpThatItHad) {
  ASSERT_TRUE(steps(4));
  set_budget(7);
  ASSERT_TRUE(steps(4));
  const std::vector<glm::vec3> end = shown();
  ASSERT_TRUE(seeks(2));
  EXPECT_EQ(player->setup().settings.iterations, 100);
  EXPECT_EQ(player->samples().size(), 2U);
  ASSERT_TRUE(steps(6));
  EXPECT_EQ(shown(), end);
  EXPECT_EQ(player->setup().settings.iterations, 7);

  ASSERT_TRUE(seeks(2));
  player->send(Pin{0, {0, 0, 0}, 1});
  ASSERT_TRUE(comes_to([&] { return frame().last_index == 2; }) && steps(6));
  EXPECT_NE(shown(), end);
  EXPECT_TRUE(player->unsaved());
  player->undo();  // The budget was lost with the rest of that future.
  EXPECT_EQ(player->setup().settings.iterations, 7);
}

TEST_F(PlayerTest, ResetsToTheStartWithTheEditsAndWithoutTheBalls) {
  const std::vector<glm::vec3> start = shown();
  edit("gravity", [](SceneDescription& setup) { setup.settings.gravity.y = 9.81; });
  player->send(Throw{{0, 3, 0}, {0, 0, 0}, 0.1});
  ASSERT_TRUE(steps(3) && restarts());
  EXPECT_EQ(shown(), start);
  ASSERT_TRUE(steps(1));
  EXPECT_GT(shown()[0].y, start[0].y);
}

TEST_F(PlayerTest, KeepsPinsOnTheSameMaterialThroughAResetAndItsReplay) {
  const std::vector<glm::vec3> start = shown();
  ASSERT_TRUE(steps(40));  // It falls by most of its size.
  player->send(Pin{0, shown().back(), 0.1});
  player->send(Throw{{0, 3, 0}, {0, 0, 0}, 0.1});
  player->send(Pin{0, shown().front(), 0.1});
  player->send(Unpin{2});
  ASSERT_TRUE(steps(1));
  const std::vector<int> pinned = frame().marks.pins.at(0).vertices;

  ASSERT_TRUE(restarts() && restarts() && steps(20));
  ASSERT_EQ(frame().marks.pins.size(), 1U);
  EXPECT_EQ(frame().marks.pins[0].vertices, pinned);
  EXPECT_LT(glm::distance(shown().back(), start.back()), 0.02);
  const std::vector<glm::vec3> end = shown();

  player->save_replay(folder.path() / "retake.replay");
  ASSERT_TRUE(comes_to([&] { return !player->news().empty(); }));
  player->open(folder.path() / "retake.replay");
  ASSERT_TRUE(settles());
  EXPECT_TRUE(frame().marks.pins.empty()) << "what is opened takes no pins over";
  ASSERT_TRUE(seeks(20));
  EXPECT_EQ(shown(), end);
}

TEST_F(PlayerTest, StopsCopyingToTheHostForOneSceneOnly) {
  player->stop_host_copies();
  ASSERT_TRUE(steps(1));
  EXPECT_TRUE(frame().host_positions.empty());
  player->send(Throw{{0, 3, 0}, {0, 0, 0}, 0.1});
  ASSERT_TRUE(steps(1));
  EXPECT_EQ(std::ssize(frame().host_positions), frame().model().vertex_count);
}

TEST_F(PlayerTest, PausesAtTheLastGoodFrameAfterNaN) {
  const auto device = std::make_shared<FaultyDevice>();
  device->fails_after = 0.055;
  begin(cube, device);
  ASSERT_TRUE(steps(5));
  const std::vector<glm::vec3> good = shown();
  ASSERT_TRUE(restarts());
  player->set_paused(false);
  ASSERT_TRUE(fails_with("'cube'"));
  EXPECT_TRUE(player->paused());
  EXPECT_EQ(frame().index, 5);
  EXPECT_EQ(shown(), good);
}

}  // namespace
}  // namespace pliant::test
