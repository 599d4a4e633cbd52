// The parts of the window that need none.
#include <gmock/gmock.h>

#include "app/viewer/dialogs/folder_listing.hpp"
#include "app/viewer/legend_scale.hpp"
#include "app/viewer/status.hpp"
#include "app/viewer/tools/aim.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/scene/load_scene.hpp"
#include "tests/support/paths.hpp"

namespace pliant {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Status, NamesTheCostOfTheStep) {
  StepReport report;
  report.time = 0.5;
  report.ms = 3.14;
  report.iterations = 14;
  report.contacts = 120;
  EXPECT_THAT(describe_step(report), AllOf(HasSubstr("3.1 ms"), HasSubstr("14 iterations"),
                                           HasSubstr("120 contacts"), Not(HasSubstr("budget"))));
  report.converged = false;
  EXPECT_THAT(describe_step(report), HasSubstr("budget spent"));
}

TEST(Status, NamesTheHandleThatLagsMost) {
  Model model;
  model.bodies.emplace_back().mesh.positions = {{0, 0, 0}, {1, 0, 0}};
  model.handles.resize(2);
  model.handles[0].description.name = "floor";
  model.handles[1].description.name = "press";
  StepReport report;
  EXPECT_EQ(step_warning(model, report), "");
  report.handles.resize(2);
  EXPECT_EQ(step_warning(model, report), "");
  report.handles[0].lag = 0.01;
  report.handles[1].lag = 0.25;
  EXPECT_THAT(step_warning(model, report), AllOf(HasSubstr("\"press\""), HasSubstr("0.25 m")));
}

TEST(Status, BlamesOnlyTheBudgetThatStarvedTheSteps) {
  SceneDescription setup;
  setup.bodies.resize(1);
  setup.settings.iterations = 5;
  Sample starved;
  starved.report.iterations = 5;
  starved.report.residual = 0.4;
  const std::deque samples(20, starved);
  EXPECT_EQ(better_budget(samples, setup), 20);
  EXPECT_FALSE(better_budget(std::deque(3, starved), setup));
  for (const int other : {2, 20}) {
    SceneDescription changed = setup;
    changed.settings.iterations = other;
    EXPECT_FALSE(better_budget(samples, changed));
  }
  setup.bodies[0].kind = BodyKind::cloth;
  EXPECT_FALSE(better_budget(samples, setup));
}

TEST(LegendScale, RisesAtOnceAndFallsOnlyAfterACalm) {
  LegendScale scale;
  const auto follow = [&](float high, int frames) {
    Insight insight;
    insight.paint = Paint::stress;
    insight.typical_high = high;
    for (int frame = 0; frame < frames; ++frame) scale.follow(insight, false);
    return scale.high();
  };
  EXPECT_EQ(follow(180, 1), 200);
  EXPECT_EQ(follow(210, 1), 300);
  EXPECT_EQ(follow(180, 500), 300);
  EXPECT_EQ(follow(30, 50), 300);
  EXPECT_EQ(follow(8, 50), 30);
}

TEST(Aim, ATwistTakesABarsWholeEndAndTurnsAboutItsLength) {
  const Model model = build_model(parse_scene(
      "[[body]]\nbox = { size = [1, 0.1, 0.2], cells = [10, 2, 2] }\nrotate = [0, 0, 90]", "bar.toml"));
  const std::vector<glm::dvec3> positions = model.positions();
  const Grab corner{0, {0.05, 0.5, 0.1}, clamp_radius(model, 0), true};
  for (const glm::dvec3& point : positions) {
    const bool taken = glm::distance(point, corner.point) < corner.radius;
    EXPECT_TRUE(point.y > 0.49 ? taken : point.y > 0.1 || !taken);
  }
  EXPECT_GT(twist_axis(model, {}, positions, corner).value().y, 0.99);

  // Seen from a pin at the top, a patch just below it lies the other way than from the centre.
  Marks marks;
  marks.pins.resize(1);
  for (int vertex = 0; vertex < std::ssize(positions); ++vertex) {
    if (positions[vertex].y > 0.49) marks.pins[0].vertices.push_back(vertex);
  }
  EXPECT_LT(twist_axis(model, marks, positions, {0, {0, 0.2, 0}, 0.15, true}).value().y, -0.99);
  EXPECT_GT(std::abs(twist_axis(model, {}, positions, {0, {0.05, 0, 0}, 0.25, true}).value().y), 0.99);
}

TEST(Aim, APatchOnAFigureIsAboutAsLargeAsAFootOrTheChest) {
  const std::filesystem::path figure = test::data_path("meshes/human_man.obj");
  if (!exists(figure)) GTEST_SKIP() << figure << " is absent";
  const Model model = build_model(load_scene(figure));
  EXPECT_NEAR(clamp_radius(model, 0), 0.2, 0.04);
  EXPECT_LT(grab_radius(model, 0), clamp_radius(model, 0));
}

TEST(Aim, AGrabReachesATenthOfAStoutCreature) {
  const Model model = build_model(parse_scene("[[body]]\ncreature = {}", "creature.toml"));
  EXPECT_DOUBLE_EQ(grab_radius(model, 0), 0.1 * bounds_of(model.positions()).diagonal());
}

TEST(Aim, ABallPassesThroughItsTargetUnderAnyGravity) {
  Camera camera;
  camera.set_viewport({{1280, 720}});
  camera.place({{2, 2, 5}, {0, 0.5, 0}});
  const glm::dvec3 target(0.4, 0.8, -0.3);
  for (const glm::dvec3 gravity : {glm::dvec3(0, -9.81, 0), glm::dvec3(0), glm::dvec3(15, 3, 0)}) {
    Settings settings;
    settings.gravity = gravity;
    Throw ball = aim_ball(camera, target, 0.1, settings, 0);
    double miss = glm::distance(ball.from, target);
    for (int step = 0; step < 200; ++step) {
      ball.velocity += settings.time_step * gravity;
      ball.from += settings.time_step * ball.velocity;
      miss = std::min(miss, glm::distance(ball.from, target));
    }
    EXPECT_LT(miss, ball.radius / 2);
  }
}

TEST(FolderListing, HasFoldersFirstAndOnlyFittingFiles) {
  test::TempDir folder;
  for (const char* name : {"B.TOML", "a.toml", "notes.txt", ".hidden.toml"}) folder.write(name, "");
  create_directory(folder.path() / "zoo");
  std::vector<std::string> names;
  for (const auto& entry : list_folder(folder.path(), {".toml"}).entries) names.push_back(entry.name);
  EXPECT_THAT(names, testing::ElementsAre("zoo", "a.toml", "B.TOML"));
  EXPECT_THAT(list_folder(folder.path() / "absent", {}).problem, HasSubstr("cannot be read"));
}

}  // namespace
}  // namespace pliant
