#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "engine/scene/load_scene.hpp"
#include "tests/support/scene_run.hpp"

namespace pliant::test {
namespace {

TEST(FreeFall, MatchesImplicitEulerWhateverTheBudgetStiffnessOrDamping) {
  for (const char* setting : {"iterations=100", "iterations=1", "coarse=false", "substeps=3",
                              "body.a.damping=0.5", "body.a.material.young=1e9", "capped_steps=true"}) {
    SceneRun run("[[body]]\nname = 'a'\nbox = { cells = [3, 3, 3] }\nvelocity = [30, 2, 0]", {setting});
    run.step(50);
    const double steps = 50.0 * run.simulation.settings().substeps;
    const double h = 0.5 / steps;
    const glm::dvec3 expected(15, 1 - g * h * h * steps * (steps + 1) / 2, 0);
    EXPECT_LT(glm::distance(run.centre_of_mass(), expected), 1e-4) << setting;
    EXPECT_NEAR(run.reports.back().time, 0.5, 1e-12);
    EXPECT_NEAR(run.reports.back().kinetic_energy, 500 * (900 + std::pow(2 - g / 2, 2)), 10) << setting;
  }
}

constexpr const char* collision = R"(
gravity = [0, 0, 0]
frames = 40
[[body]]
name = "a"
box = { cells = [4, 4, 4] }
rotate = [10, 20, 30]
position = [-1, 0.2, 0]
velocity = [3, 0, 0]
[[body]]
name = "b"
sphere = { radius = 0.4 }
tets = 500
position = [0.5, 0, 0.1]
)";

TEST(Collision, KeepsMomentumAcrossStiffnessesAndMassRatios) {
  for (const char* setting :
       {"contact.friction=0.3", "body.b.material.young=1e9", "body.b.material.density=1",
        "body.a.material.density=1", "body.a.material.young=1e3"}) {
    SceneRun run(collision, {setting});
    const glm::dvec3 before = run.momentum(0);
    run.finish();
    EXPECT_LT(glm::distance(run.momentum(0) + run.momentum(1), before), 0.01 * glm::length(before))
        << setting;
    EXPECT_GT(run.momentum(1).x, 0) << setting;
  }
}

TEST(Collision, BodiesThatTravelTogetherLoseNoSpeedOnOneIteration) {
  SceneRun run(R"(
gravity = [0, 0, 0]
iterations = 1
body = [{ box = { cells = [3, 3, 3] }, velocity = [101, 0, 0] },
        { box = { cells = [2, 2, 2] }, position = [1.03, 0.1, 0], velocity = [99, 0, 0] }]
)");
  run.step(30);
  EXPECT_NEAR((run.momentum(0) + run.momentum(1)).x / 2000, 100, 0.1);
  EXPECT_GT(run.momentum(1).x / 1000, 99.9);
}

TEST(Collision, ASmallBudgetAddsNoMoreEnergyThanTheFallGives) {
  for (const char* young : {"1e5", "1e8"}) {
    for (const char* budget : {"iterations=1", "iterations=3"}) {
      SceneRun run(fmt::format(R"(
ground = {{}}
body = [{{ box = {{ cells = [4, 4, 4] }}, position = [0, 0.8, 0], rotate = [20, 0, 10], material.young = {0} }},
        {{ box = {{ size = [0.5, 0.5, 0.5], cells = [3, 3, 3] }}, position = [0, 1.9, 0], material.young = {0} }}])",
                               young),
                   {budget});
      const double above_ground = g * (1000 * 0.8 + 125 * 1.9);
      for (int frame = 0; frame < 300; ++frame)
        ASSERT_LT(run.step().kinetic_energy, above_ground) << young << ' ' << budget;
    }
  }
}

/// How a block moves as it lands on the ground and slides, in units of its size.
std::vector<glm::dvec3> landing(double scale, double offset) {
  SceneRun run(fmt::format(R"(
gravity = [0, {0}, 0]
ground.height = {1}
[[body]]
box = {{ cells = [4, 4, 4] }}
scale = {2}
rotate = [0, 20, 5]
position = [{1}, {3}, {1}]
velocity = [{2}, 0, 0]
material.young = {4}
)",
                           -g * scale, offset, scale, offset + 0.7 * scale, 1e5 * scale * scale));
  const std::vector<glm::dvec3> start = run.simulation.positions();
  EXPECT_GT(run.step(35).contacts, 0);
  std::vector<glm::dvec3> motion = run.simulation.positions();
  for (std::size_t i = 0; i < motion.size(); ++i) motion[i] = (motion[i] - start[i]) / scale;
  return motion;
}

TEST(Similarity, MotionFollowsTheScaleAndIgnoresThePlace) {
  const std::vector<glm::dvec3> unit = landing(1, 0);
  const double motion = largest_distance(unit, std::vector(unit.size(), glm::dvec3(0)));
  EXPECT_LT(largest_distance(landing(0.01, 0), unit), 0.01 * motion);
  EXPECT_LT(largest_distance(landing(100, 0), unit), 0.01 * motion);
  EXPECT_LT(largest_distance(landing(1, 100), unit), 0.001 * motion);
}

TEST(Similarity, AFarBodyDoesNotDisturbASmallOne) {
  const std::string small =
      "ground = {}\n[[body]]\nbox = { size = [0.01, 0.01, 0.01], cells = [3, 3, 3] }\nposition = [0, 0.01, "
      "0]\n";
  SceneRun alone(small);
  SceneRun with_other(small + "[[body]]\nbox = { cells = [2, 2, 2] }\nposition = [200, 1, 0]");
  alone.step(30);
  with_other.step(30);
  EXPECT_LT(largest_distance(alone.positions(0), with_other.positions(0)), 1e-5);
}

TEST(Repeatability, AnyNumberOfThreadsAndARestoredSnapshotGiveTheSameBits) {
  const SceneDescription scene = load_scene("letters-8");
  SceneRun one(scene, make_cpu_device(1));
  SceneRun two(scene, make_cpu_device(2));
  EXPECT_GT(one.step(55).contacts, 100);
  two.step(50);
  const Snapshot snapshot = two.simulation.snapshot();
  two.step(5);
  EXPECT_EQ(one.simulation.positions(), two.simulation.positions());

  two.simulation.apply(Grab{0, two.centre_of_mass(), 0.3});
  two.step(3);
  two.simulation.restore(snapshot);
  EXPECT_EQ(two.step(5).ground_force, one.reports.back().ground_force);
  EXPECT_EQ(two.reports.back().time, one.reports.back().time);
  EXPECT_EQ(one.simulation.positions(), two.simulation.positions());
  EXPECT_THROW(one.simulation.restore(snapshot), std::invalid_argument);
}

TEST(Grab, PullsAPatchToTheMouseAndLetsGo) {
  for (const char* young : {"1e4", "1e8"}) {
    SceneRun run("ground = {}\n[[body]]\nname = 'a'\nbox = { cells = [4, 4, 4] }\nposition = [0, 0.5, 0]",
                 {std::string("body.a.material.young=") + young, "body.a.material.density=100",
                  "body.a.damping=0.02"});
    const glm::dvec3 target(1, 3, 0.5);
    run.simulation.apply(Grab{0, run.positions(0).back(), 0.3});
    run.simulation.apply(MoveGrab{target});
    run.step(100);
    EXPECT_LT(glm::distance(run.positions(0).back(), target), 0.1) << young;
    run.simulation.apply(Release{});
    const double before = run.momentum().y;
    run.step(5);
    EXPECT_NEAR((run.momentum().y - before) / 100, -g * 0.05, 0.01) << young;
  }
}

}  // namespace
}  // namespace pliant::test
