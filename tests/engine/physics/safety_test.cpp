#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "engine/error.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/scene/load_scene.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_vectors.hpp"
#include "tests/support/scene_run.hpp"

// SceneRun fails a test at any intersection or NaN.
namespace pliant::test {
namespace {

TEST(Safety, ABulletDoesNotPassAThinPlate) {
  for (const char* plate :
       {"kind = 'collider'", "handle = [{}]", "material.young = 1e9\nmaterial.density = 8000"}) {
    for (const char* budget : {"iterations=100", "iterations=1"}) {
      SceneRun run(fmt::format(R"(
gravity = [0, 0, 0]
[[body]]
box = {{ size = [0.1, 0.1, 0.1], cells = [3, 3, 3] }}
position = [0.01, 0.4, 0.02]
velocity = [0, -100, 0]
material.young = 1e7
[[body]]
box = {{ size = [3, 0.005, 3], cells = [6, 1, 6] }}
{})",
                               plate),
                   {budget});
      run.step(5);
      EXPECT_GT(run.centre_of_mass(0).y, bounds_of(run.positions(1)).min.y) << plate << ' ' << budget;
      EXPECT_GT(run.centre_of_mass(0).y, -0.05) << plate << ' ' << budget;
    }
  }
}

/// Pointing down, with its tip at the origin.
constexpr const char* spike =
    "v 0 0 0\nv -.2 1 -.2\nv .2 1 -.2\nv .2 1 .2\nv -.2 1 .2\nf 1 2 3\nf 1 3 4\nf 1 4 5\nf 1 5 2\nf 5 4 3 "
    "2\n";
constexpr const char* wedge =
    "v 0 0 -.5\nv .2 1 -.5\nv -.2 1 -.5\nv 0 0 .5\nv .2 1 .5\nv -.2 1 .5\nf 1 3 2\nf 4 5 6\nf 1 2 5 4\nf 2 3 "
    "6 5\nf 3 1 4 6\n";
constexpr const char* crack =
    "v 0 0 -1\nv 0 0 1\nv .1 .5 -1\nv .1 .5 1\nv -.1 .5 -1\nv -.1 .5 1\nf 1 2 4 3\nf 2 1 5 6\n";

TEST(Safety, SharpFeaturesThatMeetExactlyStayApart) {
  struct Case {
    const char *upper, *lower, *turn;
  };
  for (const Case& meeting :
       {Case{spike, spike, "[180, 0, 0]"}, Case{wedge, wedge, "[0, 0, 180]"},
        Case{wedge, wedge, "[127.279220613578, 0, 127.279220613578]"}, Case{wedge, crack, "[0, 0, 0]"}}) {
    for (const char* setting : {"contact.friction=0", "iterations=2"}) {
      TempDir directory;
      directory.write("upper.obj", meeting.upper);
      directory.write("lower.obj", meeting.lower);
      SceneRun run(load_scene(directory.write("scene.toml", fmt::format(R"(
body = [{{ mesh = "upper.obj", tets = 100, position = [0, 0.3, 0], velocity = [0, -3, 0], material.young = 1e7 }},
        {{ mesh = "lower.obj", kind = "collider", rotate = {} }}])",
                                                                        meeting.turn)),
                              {setting}));
      run.step(60);
      EXPECT_TRUE(
          std::ranges::any_of(run.reports, [](const StepReport& report) { return report.contacts > 0; }));
    }
  }
}

TEST(Safety, AHandleDraggedThroughTheFloorLagsSaysSoAndComesBack) {
  for (const char* region : {"", "region = { min = [-1, 1, -1], max = [1, 2, 1] }"}) {
    SceneRun run(fmt::format(R"(
ground = {{}}
[[body]]
box = {{ cells = [3, 3, 3] }}
position = [0, 0.6, 0]
[[body.handle]]
keys = [{{ time = 0.4, move = [0, -2, 0] }}, {{ time = 0.8, move = [0, 0.5, 0] }}]
{})",
                             region));
    EXPECT_GT(run.step(40).handles[0].lag, 0.8) << region;
    EXPECT_EQ(run.step(80).handles[0].lag, 0) << region;
    const int held = run.model().handles[0].vertices.front();
    EXPECT_NEAR(run.positions(0)[held].y - run.model().bodies[0].mesh.positions[held].y, 0.5, 1e-6) << region;
  }
}

TEST(Safety, SpotDraggedThroughTheFloorLags) {
  if (!exists(data_path("meshes/spot.obj"))) GTEST_SKIP() << "no " << data_path("meshes/spot.obj");
  SceneDescription scene = load_scene(data_path("meshes/spot.obj"), {"iterations=30"});
  scene.bodies[0].handles.push_back(
      {"back", Region{{-1, 1, 0.3}, {1, 3, 2}}, glm::bvec3(true), {{0.3, {0, -3, 0}, {0, 0, 0}}}, {}});
  SceneRun run(scene);
  EXPECT_GT(run.step(30).handles[0].lag, 1.5);
}

TEST(Safety, AHandleOverpowersAnyStiffnessAndAColliderPushesAnyLoad) {
  SceneRun run(R"(
ground = {}
[[body]]
box = { cells = [3, 3, 3] }
position = [0, 0.51, 0]
material.young = 1e9
[[body]]
kind = "collider"
box = { size = [3, 0.1, 3], cells = [1, 1, 1] }
position = [0, 1.1, 0]
handle = [{ keys = [{ time = 0.3, move = [0, -0.45, 0] }] }]
)");
  const StepReport& last = run.step(40);
  EXPECT_EQ(last.handles[0].lag, 0);
  EXPECT_NEAR(bounds_of(run.positions(1)).min.y, 0.6, 1e-6);
  EXPECT_LT(last.handles[0].force.y, -3e8);
  EXPECT_NEAR(last.ground_force.y, -last.handles[0].force.y, 0.01 * last.ground_force.y);
}

TEST(Safety, AStartThatRoundingCannotResolveIsRefusedOrRuns) {
  int refused = 0;
  for (const double degrees : {10, 20, 30, 40}) {
    const double lift = 0.5005;
    try {
      SceneRun run(fmt::format(R"(
body = [{{ box = {{ size = [0.001, 0.001, 0.001] }}, rotate = [0, 0, {0}], position = [{1}, {2}, 0], velocity = [0, 1, 0] }},
        {{ kind = "collider", box = {{ size = [1000, 1, 1000], cells = [1, 1, 1] }}, rotate = [0, 0, {0}] }}])",
                               degrees, -lift * std::sin(glm::radians(degrees)),
                               lift * std::cos(glm::radians(degrees))));
      const double before = run.centre_of_mass().y;
      run.step(2);
      EXPECT_GT(run.centre_of_mass().y, before + 0.01) << "frozen at " << degrees;
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

TEST(Safety, ContactCannotBeEnabledAmongOverlaps) {
  const char* overlapping = "body = [{ box = {} }, { box = {}, position = [0.5, 0, 0] }]";
  EXPECT_THROW(SceneRun{overlapping}, InputError);
  SceneRun run(overlapping, {"contact.enabled=false"});
  EXPECT_EQ(run.step(2).contacts, 0);
  EXPECT_THROW(run.simulation.apply(ChangeSettings{Settings{}}), InputError);
}

class RandomPlay : public testing::TestWithParam<int> {
 protected:
  double uniform(double low, double high) { return random_.uniform(low, high); }
  double decades(double low, double high) { return std::pow(10, uniform(low, high)); }
  bool chance(double probability) { return uniform(0, 1) < probability; }
  glm::dvec3 vector(double size) {
    return {uniform(-size, size), uniform(-size, size), uniform(-size, size)};
  }

  SceneDescription scene(double size) {
    SceneDescription scene;
    scene.ground_height = 0;
    scene.settings.gravity *= size;
    for (int index = 0; index < 4; ++index) {
      BodyDescription& body = scene.bodies.emplace_back();
      body.name = std::to_string(index);
      body.kind = index == 3 ? BodyKind::collider : BodyKind::solid;
      body.shape = index == 1 ? BoxShape{{1.3, 0.05, 0.6}, {6, 1, 3}}
                              : BoxShape{{0.8, 0.8, 0.8}, glm::ivec3(3 - index / 2)};
      body.scale = glm::dvec3(size);
      body.rotate = vector(100);
      body.position = size * glm::dvec3(0, 0.8 + 1.5 * index, 0);
      body.velocity = index == 3 ? glm::dvec3(0) : vector(3 * size);
      body.material = {static_cast<MaterialModel>(uniform(0, 5)), decades(3, 9) * size * size,
                       uniform(0, 0.49), decades(1, 4)};
    }
    scene.bodies[3].handles.push_back({"press",
                                       {},
                                       glm::bvec3(true),
                                       {{0.3, {0, -6 * size, 0}, vector(90)}, {0.8, vector(size), {0, 0, 0}}},
                                       {}});
    return scene;
  }

  Settings sliders(Settings settings, const TypicalContact& typical) {
    settings.iterations = chance(0.3) ? 1 : static_cast<int>(decades(0, 1.7));
    settings.time_step = decades(-2.7, -1.3);
    settings.coarse = chance(0.7);
    settings.capped_steps = chance(0.1);
    settings.beta = static_cast<BetaFormula>(uniform(0, 5));
    settings.contact.friction = uniform(0, 1.5);
    settings.contact.dhat = chance(0.5) ? std::optional(typical.dhat * decades(-2, 1.3)) : std::nullopt;
    settings.contact.kappa = chance(0.5) ? std::optional(typical.kappa * decades(-5, 5)) : std::nullopt;
    return settings;
  }

 private:
  Random random_{static_cast<unsigned>(GetParam())};
};

TEST_P(RandomPlay, NeverIntersects) {
  const double size = decades(-2, 1.5);
  SceneRun run(scene(size));
  for (int frame = 0; frame < 80; ++frame) {
    Simulation& simulation = run.simulation;
    if (chance(0.2))
      simulation.apply(ChangeSettings{sliders(simulation.settings(), simulation.typical_contact())});
    if (chance(0.1)) {
      const int body = static_cast<int>(uniform(0, 3));
      simulation.apply(Grab{body, run.positions(body).front(), size * uniform(0, 0.5)});
    }
    if (chance(0.3)) simulation.apply(MoveGrab{vector(size * decades(0, 1.5))});
    if (chance(0.05)) simulation.apply(Release{});
    const StepReport& report = run.step();
    ASSERT_FALSE(HasFailure());
    ASSERT_LE(report.iterations, simulation.settings().iterations);
    ASSERT_TRUE(std::isfinite(report.kinetic_energy + report.elastic_energy + report.residual +
                              report.ground_force.y));
  }
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomPlay, testing::Range(0, 24));

}  // namespace
}  // namespace pliant::test
