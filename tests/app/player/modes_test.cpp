// Cloth's modes, which are found while it plays.
#include "tests/app/player/player_fixture.hpp"
#include "tests/support/pinned_sheet.hpp"

namespace pliant::test {
namespace {

/// A player of cloth, whose modes take as long as the test likes.
class SlowModes : public PlayerTest {
 protected:
  void SetUp() override {
    begin(pinned_sheet, make_cpu_device(1),
          [this](const Model& model, const std::stop_token& stop, int /*threads*/) {
            ++searches;
            while (!allowed && !stop.stop_requested())
              std::this_thread::sleep_for(std::chrono::milliseconds(1));
            if (stop.stop_requested()) ++stops;
            if (failing) throw std::runtime_error("no room");
            return find_modes(model, stop, 1);
          });
    ASSERT_TRUE(comes_to([&] { return player->awaits_modes() && searches == 1; }));
  }
  void TearDown() override { player.reset(); }

  std::atomic<int> searches = 0, stops = 0;
  std::atomic<bool> allowed = false, failing = false;
};

TEST_F(SlowModes, TheSceneObeysBeforeTheyArriveAndARewindRepeatsTheirArrival) {
  player->send(Grab{0, {0.5, 0, 0.5}, 0.1});
  player->send(MoveGrab{{0.4, 0.2, 0.5}});
  ASSERT_TRUE(steps(10));
  EXPECT_TRUE(std::ranges::any_of(shown(), [](const glm::vec3& point) { return point.y > 0.1; }));
  EXPECT_TRUE(frame().lacks_modes);

  allowed = true;
  ASSERT_TRUE(comes_to([&] { return !frame().lacks_modes; }) && steps(5));
  const std::vector<glm::vec3> end = shown();
  ASSERT_TRUE(seeks(5) && steps(10));
  EXPECT_EQ(shown(), end);
  ASSERT_TRUE(restarts());
  EXPECT_FALSE(frame().lacks_modes);
  EXPECT_EQ(searches, 1);
}

TEST_F(SlowModes, AnotherSceneOrTheEndStopsTheSearch) {
  player->open(folder.write("other.toml", pinned_sheet));
  ASSERT_TRUE(comes_to([&] { return searches == 2 && stops == 1; }) && steps(1));
  player.reset();
  EXPECT_EQ(stops, 2);
}

TEST_F(SlowModes, AFailureIsShownAndTheSceneGoesOn) {
  failing = true;
  allowed = true;
  ASSERT_TRUE(fails_with("no room") && steps(1));
  EXPECT_FALSE(player->awaits_modes());
  EXPECT_EQ(searches, 1);
}

}  // namespace
}  // namespace pliant::test
