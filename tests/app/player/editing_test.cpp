// Changing the set-up, and undoing that.
#include "tests/app/player/player_fixture.hpp"
#include "tests/support/faulty_device.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;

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

TEST_F(PlayerTest, AddsABodyThoughASliderMovesMeanwhile) {
  player->add_body(BoxShape{glm::dvec3(1), glm::ivec3(1)}, BodyKind::solid);
  set_budget(7);
  ASSERT_TRUE(settles());
  EXPECT_EQ(frame().model().bodies.size(), 2U);
  EXPECT_EQ(frame().settings.iterations, 7);
}

TEST_F(PlayerTest, SaysWhyItAddsNoBodyOnALostDevice) {
  const auto device = std::make_shared<FaultyDevice>();
  begin(cube, device);
  device->is_lost = true;
  player->add_body(BoxShape{}, BodyKind::solid);
  EXPECT_THAT(player->error(), HasSubstr("the device is lost"));
  EXPECT_FALSE(player->job());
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

}  // namespace
}  // namespace pliant::test
