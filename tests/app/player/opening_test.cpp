// Opening scenes, and reloading them.
#include <malloc.h>
#include <latch>

#include "engine/error.hpp"
#include "tests/app/player/player_fixture.hpp"
#include "tests/support/faulty_device.hpp"
#include "tests/support/pinned_sheet.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;

const std::string unheld_cube = "solver = 'pbng'\n" + cube;

TEST_F(PlayerTest, OpensTheLastOfSeveralScenesWithItsOwnSettings) {
  player->open(folder.write("second.toml", cube));
  player->open(folder.write("third.toml", "iterations = 7\n" + cube));
  ASSERT_TRUE(player->job() && settles());
  EXPECT_EQ(frame().model().description.name, "third");
  EXPECT_EQ(player->setup().settings.iterations, 7);
  EXPECT_EQ(player->openings(), 2);
}

TEST_F(PlayerTest, KeepsItsSceneWhenAnotherFailsOrIsCancelled) {
  const int run = frame().run;
  const std::pair<std::string, std::string> failures[] = {
      {folder.path() / "absent.obj", "absent.obj"},
      {folder.write("typo.toml", "gravty = 1\n" + cube), "gravty"},
      {folder.write("unheld.toml", unheld_cube), "no equilibrium"}};
  for (const auto& [file, cause] : failures) {
    player->open(file);
    ASSERT_TRUE(fails_with(cause) && settles() && steps(1));
  }

  // TetGen would take minutes over this, and the player's end waits for it.
  folder.write("tet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
  player->open(folder.write("slow.toml", "[[body]]\nmesh = 'tet.obj'\ntets = 15e6"));
  ASSERT_TRUE(comes_to([&] { return player->job()->fraction > 0; }));
  EXPECT_EQ(player->job()->what, "Meshing tet");
  player->cancel();
  EXPECT_FALSE(player->job());
  set_budget(9);
  ASSERT_TRUE(settles() && steps(1));
  EXPECT_EQ(frame().run, run);
  EXPECT_EQ(frame().settings.iterations, 9);
  EXPECT_EQ(player->error(), "");
}

TEST_F(PlayerTest, ThrowsIfItsFirstSceneCannotStart) { EXPECT_THROW(begin(unheld_cube), InputError); }

TEST_F(PlayerTest, ReloadsItsFileAndKeepsUnsavedWorkWithinReach) {
  set_budget(7);
  ASSERT_TRUE(steps(2));
  folder.write("first.toml", "iterations = oops\n" + cube);
  ASSERT_TRUE(fails_with("first.toml:1"));
  EXPECT_EQ(frame().index, 2);
  EXPECT_TRUE(player->file_is_ahead());

  folder.write("first.toml", "iterations = 33\n" + cube);
  ASSERT_TRUE(comes_to([&] { return frame().settings.iterations == 33; }));
  EXPECT_EQ(player->error(), "");
  EXPECT_THAT(player->news(), HasSubstr("Undo"));
  EXPECT_FALSE(player->file_is_ahead());
  EXPECT_EQ(player->openings(), 1);
  player->undo();
  ASSERT_TRUE(comes_to([&] { return frame().settings.iterations == 7; }));
  EXPECT_TRUE(player->unsaved());
}

TEST_F(PlayerTest, LeaksNothingOverAHundredScenes) {
  const std::string scenes[] = {folder.write("sheet.toml", pinned_sheet), folder.write("cube.toml", cube),
                                folder.write("flesh.toml", "solver = 'pbng'\ngravity = [0, 0, 0]\n" + cube),
                                "cantilever"};
  const auto bytes_after = [&](int switches) {
    for (int index = 0; index < switches; ++index) {
      player->open(scenes[index % std::size(scenes)]);
      EXPECT_TRUE(settles() && comes_to([&] { return !frame().lacks_modes; }) &&
                  steps(index % 4 == 3 ? 0 : 1));
    }
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
  };
  const double before = bytes_after(8);
  EXPECT_NEAR(bytes_after(100), before, 200e3);  // The least scene takes 30 kB.
}

/// The CPU, except that setting a scene up takes until the test lets it go on.
class StalledDevice : public FaultyDevice {
 public:
  std::unique_ptr<Solver> make_solver(SolverKind kind, const Model& model, Layout&& layout) override {
    if (stalls.exchange(false)) released.wait();
    return FaultyDevice::make_solver(kind, model, std::move(layout));
  }

  std::atomic<bool> stalls = false;
  std::latch released{1};
};

TEST_F(PlayerTest, AnswersWhileTheDeviceIsBusyAndDropsWhatWasMeantForTheLastScene) {
  const auto device = std::make_shared<StalledDevice>();
  begin(cube, device);
  device->stalls = true;
  player->open(folder.write("second.toml", cube));
  ASSERT_TRUE(comes_to([&] { return !device->stalls; }));
  EXPECT_EQ(player->job()->what, "Starting second.toml");
  player->send(Pin{0, {0, 0, 0}, 1});
  set_budget(7);
  device->released.count_down();
  ASSERT_TRUE(settles() && steps(1));
  EXPECT_TRUE(frame().marks.pins.empty());
  EXPECT_EQ(frame().settings.iterations, 100);
}

}  // namespace
}  // namespace pliant::test
