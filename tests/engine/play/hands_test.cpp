#include <gmock/gmock.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>
#include <set>

#include "engine/drive/ball.hpp"
#include "engine/error.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/play/arrange.hpp"
#include "engine/scene/load_scene.hpp"
#include "tests/support/pinned_sheet.hpp"
#include "tests/support/scene_run.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view bar = R"(
gravity = [0, 0, 0]
[[body]]
name = "bar"
box = { size = [1.6, 0.1, 0.1], cells = [32, 2, 2] }
material.model = "arap"
damping = 0.01
)";

constexpr std::string_view yard = R"(
[ground]
[[body]]
name = "block"
box = { size = [0.4, 0.4, 0.4], cells = [3, 3, 3] }
position = [0, 0.202, 0]
material.model = "arap"
damping = 0.01
[[body]]
name = "wall"
kind = "collider"
box = { size = [0.1, 1, 1], cells = [1, 1, 1] }
position = [-0.5, 0.4, 0]
)";

SceneDescription setup(const SceneRun& run) {
  return setup_of(run.model(), run.simulation.settings(), run.simulation.marks());
}

class EachSolver : public testing::TestWithParam<std::vector<std::string>> {};

TEST_P(EachSolver, ABarPinnedAtOneEndIsTwistedThroughWholeTurnsAtTheOther) {
  SceneRun run(bar, GetParam());
  const std::vector<glm::dvec3> rest = run.positions(0);
  run.simulation.apply(Pin{0, {-0.8, 0, 0}, 0.12});
  run.simulation.apply(Grab{0, {0.8, 0, 0}, 0.12, true});
  run.simulation.apply(MoveGrab{{0.8, 0, 0}, {450, 0, 0}});  // At once, as a jerk of the mouse would.

  // The angle of one corner about the axis, followed from step to step so that whole turns count.
  const auto corner =
      std::ranges::max_element(rest, {}, [](const glm::dvec3& p) { return p.x + p.y + p.z; }) - rest.begin();
  double turned = 0;
  glm::dvec3 before = rest[corner];
  for (int step = 0; step < 90; ++step) {
    run.step();
    const glm::dvec3 now = run.positions(0)[corner];
    turned += std::atan2(before.y * now.z - before.z * now.y, before.y * now.y + before.z * now.z);
    before = now;
  }
  EXPECT_NEAR(turned * 180 / std::numbers::pi, 450, 5);
  EXPECT_LT(glm::distance(run.positions(0).front(), rest.front()), 0.005);

  run.simulation.apply(Unpin{run.simulation.marks().pins.at(0).id});
  const double wound = run.reports.back().elastic_energy;
  EXPECT_LT(run.step(150).elastic_energy, wound / 4);
}

TEST_P(EachSolver, ADraggedColliderPushesABodyAhead) {
  SceneRun run(yard, GetParam());
  const glm::dvec3 corner = run.positions(1).front();
  run.simulation.apply(Grab{1, {-0.45, 0.5, 0}});
  for (int step = 1; step <= 60; ++step) {
    run.simulation.apply(MoveGrab{{-0.45 + 0.01 * step, 0.5, 0}});
    run.step();
  }
  run.simulation.apply(Release{});
  run.step(5);
  EXPECT_LT(glm::distance(run.positions(1).front(), corner + glm::dvec3(0.6, 0, 0)), 1e-6);
  EXPECT_GT(bounds_of(run.positions(0)).min.x, 0.14);
}

INSTANTIATE_TEST_SUITE_P(Hands, EachSolver,
                         testing::Values(std::vector<std::string>{"solver=pncg"},
                                         std::vector<std::string>{"solver=pbng"},
                                         std::vector<std::string>{"solver=pbng", "quasistatic=false"},
                                         std::vector<std::string>{"solver=pd-cloth"}));

TEST(Hands, APinHoldsABodyUpWhereItWasThroughAChangeOfSolver) {
  SceneRun run(bar, {"gravity=[0, -9.81, 0]", "body.bar.material.young=1e7"});
  run.step(20);
  const glm::dvec3 end = run.positions(0).back();
  run.simulation.apply(Pin{0, end, 0.12});
  run.step(30);
  Settings settings = run.simulation.settings();
  settings.solver = SolverKind::pbng;
  run.simulation.apply(ChangeSettings{settings});
  run.step(30);
  EXPECT_LT(glm::distance(run.positions(0).back(), end), 0.005);
}

TEST(Hands, APatchSparesWhatIsNearButNotJoinedWithinIt) {
  SceneRun run("[[body]]\nletter_e = {}");
  const std::vector<glm::dvec3> rest = run.positions(0);
  const Bounds bounds = bounds_of(rest);
  const glm::dvec3 size = bounds.max - bounds.min;
  // From the tip of the top arm, this reaches the middle arm but not the spine.
  const Pin pin{0, {bounds.max.x, bounds.max.y - 0.15 * size.y, bounds.centre().z}, 0.4 * size.y};
  const auto below_the_top_arm = [&](const glm::dvec3& point) {
    return point.y < bounds.max.y - 0.3 * size.y;
  };
  ASSERT_TRUE(std::ranges::any_of(rest, [&](const glm::dvec3& point) {
    return below_the_top_arm(point) && glm::distance(point, pin.point) < pin.radius;
  }));
  run.simulation.apply(pin);
  const std::vector<int> pinned = run.simulation.marks().pins.at(0).vertices;
  EXPECT_GT(pinned.size(), 4U);
  for (const int vertex : pinned) EXPECT_FALSE(below_the_top_arm(rest[vertex]));
}

TEST(Hands, RefuseWhatIsNotThere) {
  SceneRun run(yard);
  EXPECT_THROW(run.simulation.apply(Grab{2, {0, 0, 0}}), InputError);
  EXPECT_THROW(run.simulation.apply(Pin{1, {0, 0, 0}}), InputError);
  EXPECT_THROW(run.simulation.apply(Pin{0, {0, NAN, 0}}), InputError);
  EXPECT_THROW(run.simulation.apply(Throw{{0, 2, 0}, {0, 0, 0}, 0}), InputError);
}

TEST(Ball, HandsOnItsMomentum) {
  SceneRun run(bar, {"contact.friction=0", "tolerance=1e-4"});
  run.simulation.apply(Throw{{0, 0.3, 0}, {0, -2, 0}, 0.1});
  const double thrown = run.momentum(1).y;
  run.step(40);
  EXPECT_LT(run.momentum(0).y, thrown / 2);
  EXPECT_NEAR(run.momentum(0).y + run.momentum(1).y, thrown, 0.01 * std::abs(thrown));
}

TEST(Ball, StartsFurtherBackWhereThereIsNoRoom) {
  SceneRun run(yard);
  run.simulation.apply(Throw{{0, 0.2, 0}, {0, 0, -1}, 0.05});  // From the middle of the block.
  EXPECT_GT(bounds_of(run.positions(2)).min.z, 0.2);
  run.step(20);
}

TEST(Ball, OnlyTheLatestStayAndARestingBodyIsLeftAlone) {
  SceneRun run(yard, {"body.block.material.young=1e6"});
  run.step(60);
  const std::vector<glm::dvec3> resting = run.positions(0);
  for (int ball = 0; ball < most_balls + 2; ++ball) {
    run.simulation.apply(Throw{{2.0 + ball, 1, 0}, {0, 0, 0}, 0.05});
    run.step(2);
  }
  EXPECT_EQ(run.simulation.marks().balls, most_balls);
  EXPECT_EQ(run.model().description.bodies.at(2).name, "thrown-3");
  EXPECT_LT(largest_distance(run.positions(0), resting), 1e-4);
}

TEST(Ball, LandsOnClothWithoutPassingThrough) {
  SceneRun run(pinned_sheet, {"iterations=20"});
  run.simulation.apply(Pin{0, {0.5, 0, 0}, 0.3});
  run.simulation.apply(Throw{{0, 0.2, 0}, {0, -3, 0}, 0.1});
  run.step(25);
  EXPECT_GT(run.centre_of_mass(1).y, -0.3);
}

TEST(Edit, AnotherMaterialTakesOverInTheMidstOfContact) {
  // A column that does not bulge sinks by ρ·g·L²/2E.
  SceneRun run(yard, {"body.block.material.model=corotated", "body.block.material.poisson=0",
                      "body.block.damping=0.02"});
  const auto sag = [&] {
    const Bounds bounds = bounds_of(run.positions(0));
    return 0.4 - (bounds.max.y - bounds.min.y);
  };
  run.step(80);
  const double soft = sag();
  SceneDescription stiffer = setup(run);
  stiffer.bodies[0].material.young *= 4;
  const std::vector<glm::dvec3> before = run.simulation.positions();
  run.simulation.apply(ChangeScene{stiffer});
  EXPECT_EQ(run.simulation.positions(), before);
  run.step(80);
  EXPECT_NEAR(soft, 1000 * 9.81 * 0.16 / 2e5, 0.2 * soft);
  EXPECT_NEAR(sag(), soft / 4, 0.03 * soft);
}

TEST(Edit, OtherBodiesKeepTheirMotionPinsAndHandlesWhenOneGoes) {
  const std::string moving = std::string(yard) + R"(
[[body]]
name = "rod"
box = { size = [1, 0.1, 0.1], cells = [8, 1, 1] }
position = [0, 2, 0]
[[body.handle]]
region = { min = [-1, 0, -1], max = [-0.49, 3, 1] }
keys = [{ time = 1, move = [0, 0, 1] }]
)";
  SceneRun edited(moving);
  SceneRun untouched(moving);
  for (SceneRun* run : {&edited, &untouched}) {
    run->simulation.apply(Pin{2, {0.5, 2, 0}, 0.1});
    run->step(20);
  }
  SceneDescription fewer = setup(edited);
  fewer.bodies.erase(fewer.bodies.begin());
  edited.simulation.apply(ChangeScene{fewer});
  EXPECT_EQ(edited.simulation.marks().pins.at(0).body, 1);
  EXPECT_EQ(edited.step().handles.at(0).lag, 0);
  edited.step(9);
  untouched.step(10);
  EXPECT_LT(largest_distance(edited.positions(1), untouched.positions(2)), 1e-3);
}

TEST(Edit, ABodyPlacedInAnotherIsRefusedAndChangesNothing) {
  SceneRun edited(yard);
  SceneRun untouched(yard);
  edited.step(5);
  SceneDescription crowded = setup(edited);
  crowded.bodies[1].position.x = 0;
  EXPECT_THAT([&] { edited.simulation.apply(ChangeScene{crowded}); },
              ThrowsMessage<InputError>(HasSubstr("'wall'")));
  edited.step(5);
  untouched.step(10);
  EXPECT_EQ(edited.simulation.positions(), untouched.simulation.positions());
}

TEST(Edit, NewcomersOfEveryKindFindRoomAndNames) {
  SceneRun run(yard, {"iterations=10"});
  for (const auto& [shape, kind] :
       {std::pair<Shape, BodyKind>{BoxShape{glm::dvec3(1), glm::ivec3(2)}, BodyKind::solid},
        {BoxShape{}, BodyKind::collider},
        {SheetShape{glm::dvec2(1), glm::ivec2(6)}, BodyKind::cloth}}) {
    SceneDescription scene = setup(run);
    add_newcomer(scene, run.model(), run.simulation.positions(), shape, kind);
    run.simulation.apply(ChangeScene{scene});
    run.step(10);
  }
  EXPECT_EQ(run.model().description.bodies.at(3).name, "box-2");
  EXPECT_EQ(run.simulation.settings().solver, SolverKind::pd_cloth);
  SceneRun(setup(run)).step();  // They are also apart at rest.
}

TEST(Edit, MarksBecomeASceneThatHangsTheSameWay) {
  SceneRun played(yard);
  played.simulation.apply(Grab{1, {-0.5, 0.5, 0}});
  played.simulation.apply(MoveGrab{{-1, 0.5, 0}});
  played.step(30);
  played.simulation.apply(Grab{0, {0, 0.4, 0}, 0.3, true});
  played.simulation.apply(MoveGrab{{0, 1, 0}});
  played.step(80);
  played.simulation.apply(Pin{0, {0, 1, 0}, 0.3});
  played.simulation.apply(Pin{0, {0, 1, 0}, 0.2});
  played.simulation.apply(Release{});

  SceneDescription scene = setup(played);
  EXPECT_EQ(add_marks(scene, played.model(), played.simulation.marks()), 1);
  SceneRun saved(scene);
  saved.step(120);
  EXPECT_LT(largest_distance(saved.simulation.positions(), played.simulation.positions()), 0.02);
}

TEST(Insight, ContactsLieWhereABlockRestsAndColoursPartEachTet) {
  for (const char* solver : {"solver=pncg", "solver=pbng"}) {
    SceneRun run(yard, {solver});
    run.step(40);
    const std::vector<glm::dvec3> points = run.simulation.contact_points();
    EXPECT_EQ(points.size(), 16U) << solver;
    for (const glm::dvec3& point : points)
      EXPECT_LT(glm::length(point * glm::dvec3(1, 30, 1)), 0.35) << solver;

    const std::vector<int> colours = run.simulation.sweep_colours();
    EXPECT_EQ(colours.empty(), run.simulation.settings().solver == SolverKind::pncg);
    for (const glm::ivec4& tet :
         colours.empty() ? std::vector<glm::ivec4>() : run.model().bodies[0].mesh.tets)
      EXPECT_EQ(std::set({colours[tet.x], colours[tet.y], colours[tet.z], colours[tet.w]}).size(), 4U);
  }
}

class PresetPlay : public testing::TestWithParam<Preset> {};

TEST_P(PresetPlay, TakesEveryToolHalfWayThrough) {
  SceneRun run(load_scene(GetParam().name), make_cpu_device());
  Simulation& simulation = run.simulation;
  run.step(run.model().description.frames / 2);
  const auto heaviest = std::ranges::max_element(run.model().bodies, {}, &Body::mass);
  const int body = static_cast<int>(heaviest - run.model().bodies.begin());
  const double size = bounds_of(heaviest->mesh.positions).diagonal();

  SceneDescription edited = setup(run);
  edited.bodies[body].damping += 0.001;
  simulation.apply(ChangeScene{edited});
  run.step(3);
  for (int ball = 0; ball < 2 && !simulation.settings().quasistatic; ++ball) {
    simulation.apply(Throw{run.centre_of_mass(body) + size * glm::dvec3(0, 0.3, 0.3),
                           size * glm::dvec3(0, -2, -2), size / 16});
    run.step(10);
  }
  const glm::dvec3 end = run.positions(body).back();
  simulation.apply(Pin{body, run.positions(body).front(), size / 10});
  simulation.apply(Grab{body, end, size / 10, true});
  simulation.apply(MoveGrab{end, 360.0 * glm::normalize(end - run.centre_of_mass(body))});
  run.step(30);
  simulation.apply(Release{});
  for (int collider = 0; collider < std::ssize(run.model().bodies); ++collider) {
    if (run.model().bodies[collider].is_soft()) continue;
    simulation.apply(Grab{collider, end});
    simulation.apply(MoveGrab{end + size * glm::dvec3(0.1, 0.1, 0)});
    run.step(5);
  }
  const double extent = bounds_of(run.positions(body)).diagonal();
  EXPECT_LT(extent, 4 * size);
}

INSTANTIATE_TEST_SUITE_P(DISABLED_Shipped, PresetPlay, testing::ValuesIn(presets()), [](const auto& test) {
  std::string name = test.param.name;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace pliant::test
