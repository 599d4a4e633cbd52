#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>

#include "app/viewer/status.hpp"
#include "engine/scene/load_scene.hpp"
#include "tests/app/viewer/eventually.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/pinned_sheet.hpp"

namespace pliant {
namespace {

/// A player of cloth, whose modes take as long as the test likes.
class SlowModes : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(comes_to([&] { return player->awaits_modes() && searches == 1; }));
  }

  template <class Condition>
  bool comes_to(Condition condition) {
    return test::eventually([&] {
      player->update();
      return condition();
    });
  }

  bool plays_on() {
    const double end = frame().report.time + 0.05;
    return comes_to([&] { return frame().report.time > end; });
  }

  bool restarts() {
    const auto run = frame().run;
    player->reset();
    return comes_to([&] { return frame().run != run; });
  }

  std::shared_ptr<const Modes> search(const Model& model, const std::stop_token& stop) {
    ++searches;
    while (!allowed && !stop.stop_requested()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (stop.stop_requested()) ++stops;
    if (failing) throw std::runtime_error("no room");
    return find_modes(model, stop, 1);
  }

  [[nodiscard]] const Frame& frame() const { return player->frame(); }

  std::atomic<int> searches = 0, stops = 0;
  std::atomic<bool> allowed = false, failing = false;
  std::unique_ptr<Player> player =
      std::make_unique<Player>(parse_scene(test::pinned_sheet, "sheet.toml"), make_cpu_device(1),
                               [this](const Model& model, const std::stop_token& stop, int /*threads*/) {
                                 return search(model, stop);
                               });
};

TEST_F(SlowModes, TheSceneMovesAndObeysBeforeTheyArrive) {
  EXPECT_THAT(background_work(*player), testing::HasSubstr("modes"));
  player->toggle_pause();
  ASSERT_TRUE(restarts());
  Settings settings = player->settings();
  settings.iterations = 7;
  player->send(ChangeSettings{settings});
  player->send(Grab{0, {0.5, 0, 0.5}, 0.1});
  player->send(MoveGrab{{0.4, 0.2, 0.5}});
  player->toggle_pause();
  const auto is_lifted = [](const Float4& position) { return position.y > 0.1; };
  ASSERT_TRUE(comes_to([&] {
    return frame().settings.iterations == 7 && std::ranges::any_of(frame().host_positions, is_lifted);
  }));
  ASSERT_TRUE(restarts() && plays_on());
  EXPECT_TRUE(frame().lacks_modes);

  allowed = true;
  ASSERT_TRUE(comes_to([&] { return !frame().lacks_modes; }) && plays_on());
  EXPECT_EQ(background_work(*player), "");
  EXPECT_EQ(searches, 1);
}

TEST_F(SlowModes, TheyArriveDuringAPauseAndARestartKeepsThem) {
  player->toggle_pause();
  allowed = true;
  ASSERT_TRUE(comes_to([&] { return !frame().lacks_modes; }) && restarts());
  EXPECT_FALSE(frame().lacks_modes);
  EXPECT_EQ(searches, 1);
}

TEST_F(SlowModes, AnotherSceneOrTheEndStopsTheSearch) {
  test::TempDir folder;
  player->open(folder.write("other.toml", test::pinned_sheet));
  ASSERT_TRUE(comes_to([&] { return searches == 2 && stops == 1; }) && plays_on());
  player.reset();
  EXPECT_EQ(stops, 2);
}

TEST_F(SlowModes, AFailureIsShownAndTheSceneGoesOn) {
  failing = true;
  allowed = true;
  ASSERT_TRUE(comes_to([&] { return player->error() == "no room"; }) && plays_on());
  EXPECT_FALSE(player->awaits_modes());
  EXPECT_EQ(searches, 1);
}

}  // namespace
}  // namespace pliant
