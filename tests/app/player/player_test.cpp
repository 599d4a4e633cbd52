#include "app/viewer/player/player.hpp"

#include <gmock/gmock.h>
#include <malloc.h>

#include <latch>

#include "engine/error.hpp"
#include "engine/play/replay_file.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/user_folders.hpp"
#include "tests/app/viewer/eventually.hpp"
#include "tests/support/faulty_device.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/pinned_sheet.hpp"

namespace pliant {
namespace {

using testing::HasSubstr;

const std::string cube = "[[body]]\nname = 'cube'\nbox = { size = [1, 1, 1], cells = [2, 2, 2] }\n";
const std::string unheld_cube = "solver = 'pbng'\n" + cube;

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
    return test::eventually(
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
    EXPECT_THAT(player->error(), HasSubstr(cause));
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

  test::TempDir folder;
  std::optional<Player> player;
};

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

TEST_F(PlayerTest, UndoesADragOfASliderAtOnceAndRedoesIt) {
  for (const int iterations : {50, 20, 7}) set_budget(iterations);
  player->end_edit();
  set_budget(3);
  player->add_body(BoxShape{glm::dvec3(1), glm::ivec3(1)}, BodyKind::solid);
  ASSERT_TRUE(settles());
  EXPECT_EQ(player->undoable(), "adding box");
  for (const auto& [bodies, iterations] : {std::pair{1U, 3}, {1U, 7}, {1U, 100}}) {
    player->undo();
    ASSERT_TRUE(settles());
    EXPECT_EQ(frame().model().bodies.size(), bodies);
    EXPECT_EQ(frame().settings.iterations, iterations);
  }
  EXPECT_FALSE(player->unsaved());
  for (int edits = 0; edits < 3; ++edits) player->redo();
  ASSERT_TRUE(settles());
  EXPECT_EQ(frame().model().bodies.size(), 2U);
  EXPECT_EQ(frame().settings.iterations, 3);
}

TEST_F(PlayerTest, TakesBackAnEditThatIsRefused) {
  edit("solver", [](SceneDescription& setup) {
    setup.settings.solver = SolverKind::pbng;
    setup.settings.quasistatic = true;
  });
  ASSERT_TRUE(fails_with("no equilibrium"));
  EXPECT_EQ(player->setup().settings.solver, SolverKind::pncg);
  EXPECT_EQ(player->undoable(), "");
  EXPECT_FALSE(player->unsaved());

  edit("poisson", [](SceneDescription& setup) { setup.bodies[0].material.poisson = 0.5; });
  EXPECT_THAT(player->error(), HasSubstr("poisson"));
  EXPECT_FALSE(player->unsaved());
}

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

TEST_F(PlayerTest, ResetsToTheStartWithTheEditsAndWithoutTheBalls) {
  const std::vector<glm::vec3> start = shown();
  edit("gravity", [](SceneDescription& setup) { setup.settings.gravity.y = 9.81; });
  player->send(Throw{{0, 3, 0}, {0, 0, 0}, 0.1});
  ASSERT_TRUE(steps(3) && restarts());
  EXPECT_EQ(shown(), start);
  ASSERT_TRUE(steps(1));
  EXPECT_GT(shown()[0].y, start[0].y);
}

TEST_F(PlayerTest, StopsCopyingToTheHostForOneSceneOnly) {
  player->stop_host_copies();
  ASSERT_TRUE(steps(1));
  EXPECT_TRUE(frame().host_positions.empty());
  player->send(Throw{{0, 3, 0}, {0, 0, 0}, 0.1});
  ASSERT_TRUE(steps(1));
  EXPECT_EQ(std::ssize(frame().host_positions), frame().model().vertex_count);
}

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

TEST_F(PlayerTest, EditsAFlatMeshAsClothThoughItsFileHasGoneOrIsNotNamedInUtf8) {
  const std::filesystem::path file = folder.write("K\xFC he.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  player->open(file);
  ASSERT_TRUE(settles());
  EXPECT_TRUE(frame().model().bodies.at(0).is_cloth());
  std::filesystem::remove(file);
  edit("bend", [](SceneDescription& setup) { setup.bodies[0].fabric.bend = 1; });
  ASSERT_EQ(player->error(), "");
  ASSERT_TRUE(steps(1));
  EXPECT_EQ(frame().model().description.bodies[0].fabric.bend, 1);
  player->save_scene(folder.path() / "a.toml");
  EXPECT_THAT(player->error(), HasSubstr("not UTF-8"));
}

TEST_F(PlayerTest, ShowsWhereBodiesOverlapAndStartsOnceTheyAreParted) {
  player->open(folder.write(
      "two.toml", cube + "[[body]]\nname = 'other'\nbox.cells = [1, 1, 1]\nposition = [0.9, 0.1, 0.2]"));
  ASSERT_TRUE(fails_with("'cube' and 'other' overlap") && frame().overlap);
  EXPECT_NEAR(frame().overlap->x, 0.45, 0.051);
  player->set_paused(false);
  ASSERT_TRUE(comes_to([&] { return player->paused(); }));
  EXPECT_EQ(frame().index, 0);

  edit("place", [](SceneDescription& setup) { setup.bodies[1].position.x = 1.1; });
  ASSERT_TRUE(comes_to([&] { return !frame().overlap; }) && steps(2));
  EXPECT_TRUE(frame().settings.contact.enabled);
  EXPECT_EQ(player->error(), "");
}

TEST_F(PlayerTest, AnUndoThatIsRefusedCanBeTriedAgain) {
  begin("[ground]\n" + cube + "position = [0, 0.6, 0]");
  edit("contact", [](SceneDescription& setup) { setup.settings.contact.enabled = false; });
  ASSERT_TRUE(steps(25));
  player->undo();
  ASSERT_TRUE(fails_with("contact stays off"));
  EXPECT_EQ(player->undoable(), "contact");
  EXPECT_EQ(player->redoable(), "");
  ASSERT_TRUE(restarts());
  player->undo();
  ASSERT_TRUE(steps(25));
  EXPECT_GT(frame().report.contacts, 0);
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
  EXPECT_EQ(load_replay(std::filesystem::directory_iterator(state_folder() / "autosaves")->path()).frames, 6);
}

TEST_F(PlayerTest, AddsABodyThoughASliderMovesMeanwhile) {
  player->add_body(BoxShape{glm::dvec3(1), glm::ivec3(1)}, BodyKind::solid);
  set_budget(7);
  ASSERT_TRUE(settles());
  EXPECT_EQ(frame().model().bodies.size(), 2U);
  EXPECT_EQ(frame().settings.iterations, 7);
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

TEST_F(PlayerTest, PausesAtTheLastGoodFrameAfterNaN) {
  const auto device = std::make_shared<test::FaultyDevice>();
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

TEST_F(PlayerTest, LeaksNothingOverAHundredScenes) {
  const std::string scenes[] = {
      folder.write("sheet.toml", test::pinned_sheet), folder.write("cube.toml", cube),
      folder.write("flesh.toml", "solver = 'pbng'\ngravity = [0, 0, 0]\n" + cube), "cantilever"};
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

TEST_F(PlayerTest, ThrowsIfItsFirstSceneCannotStart) { EXPECT_THROW(begin(unheld_cube), InputError); }

/// The CPU, except that setting a scene up takes until the test lets it go on.
class StalledDevice : public test::FaultyDevice {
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

/// A player of cloth, whose modes take as long as the test likes.
class SlowModes : public PlayerTest {
 protected:
  void SetUp() override {
    begin(test::pinned_sheet, make_cpu_device(1),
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
  player->open(folder.write("other.toml", test::pinned_sheet));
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
}  // namespace pliant
