#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "engine/scene/load_scene.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_run.hpp"

namespace pliant::test {
namespace {

/// Steps without the oracle, which would take most of the time.
void wait(SceneRun& run, int frames) {
  for (int frame = 1; frame < frames; ++frame) run.simulation.step();
  run.step();
}

void expect_at_rest(SceneRun& run, double size) {
  double weight = 0;
  for (const Body& body : run.model().bodies) weight += body.mass * g;
  const std::vector<glm::dvec3> before = run.simulation.positions();
  for (int frame = 0; frame < 30; ++frame) {
    ASSERT_NEAR(run.step().ground_force.y, weight, 0.01 * weight);
    ASSERT_LT(largest_distance(run.simulation.positions(), before), 2e-5 * size);
  }
}

TEST(Rest, ACubeOfAnySizeAndStiffnessReportsItsWeightAndKeepsStill) {
  for (const auto& [size, young] :
       {std::pair{1.0, 1e5}, {1.0, 1e9}, {0.002, 1e3}, {0.05, 1e8}, {30.0, 1e8}}) {
    SCOPED_TRACE(fmt::format("{} m, {} Pa", size, young));
    SceneRun run(fmt::format(
        "ground = {{}}\n[[body]]\nbox = {{ cells = [4, 4, 4] }}\nscale = {}\nposition = [0, {}, 0]\n"
        "damping = 0.05\nmaterial.young = {}",
        size, 0.52 * size, young));
    wait(run, 500);
    expect_at_rest(run, size);
    EXPECT_NEAR(run.reports.back().contact_forces[0].y, run.reports.back().ground_force.y,
                1e-4 * run.reports.back().ground_force.y);
  }
}

TEST(ContactEnergy, IsThatOfTheBarrierOrSpringAtEachVertexOnTheGround) {
  for (const bool is_weak : {false, true}) {
    SceneRun run(R"(
quasistatic = false
contact = { dhat = 0.02, kappa = 20 }
ground = {}
body = [{ box = { cells = [2, 2, 2] }, position = [0, 0.52, 0] }]
)",
                 {is_weak ? "solver=pbng" : "solver=pncg"});
    const double reported = run.step(15).contact_energy;
    double expected = 0;
    for (const glm::dvec3& point : run.positions(0)) {
      const double depth = std::max(0.02 - point.y, 0.0);
      expected += 20 / (0.01 * 0.01) * depth * depth * (is_weak ? 0.5 : std::log(0.02 / point.y));
    }
    ASSERT_GT(expected, 1);
    EXPECT_NEAR(reported, expected, 1e-3 * expected) << is_weak;
  }
}

TEST(Rest, ASmallCubeKeepsStillOnAHugeTriangle) {
  SceneRun run(R"(
body = [{ box = { size = [0.01, 0.01, 0.01], cells = [3, 3, 3] }, position = [3, 0.01, 1] },
        { kind = "collider", box = { size = [20, 1, 20], cells = [1, 1, 1] }, position = [0, -0.5, 0] }]
)");
  run.step(100);
  const glm::dvec3 settled = run.centre_of_mass();
  for (int frame = 0; frame < 30; ++frame) {
    ASSERT_NEAR(run.step().contact_forces[0].y, 1e-3 * g, 1e-5 * g);
    ASSERT_LT(glm::distance(run.centre_of_mass(), settled), 2e-6);
  }
}

TEST(Rest, ALightBlockCarriesOneAThousandTimesHeavier) {
  SceneRun run(R"(
ground = {}
body = [{ box = { cells = [3, 3, 3] }, position = [0, 0.51, 0], material = { young = 1e6, density = 5 }, damping = 0.05 },
        { box = { cells = [2, 2, 2] }, position = [0, 1.53, 0], material = { young = 1e8, density = 5000 }, damping = 0.05 }]
)");
  run.step(100);
  wait(run, 500);
  expect_at_rest(run, 1);
  EXPECT_NEAR(run.reports.back().contact_forces[1].y, 5000 * g, 50 * g);
}

TEST(Rest, AGivenBarrierLeavesTheGapThatCarriesTheWeight) {
  SceneRun run(
      "ground = {}\ncontact = { dhat = 0.05, kappa = 1 }\n[[body]]\nbox = { cells = [1, 1, 1] }\n"
      "position = [0, 0.55, 0]\nmaterial.young = 1e8");
  wait(run, 600);
  const double d = *run.reports.back().min_gap;
  const double force = (2 * (d - 0.05) * std::log(d / 0.05) + std::pow(d - 0.05, 2) / d) / 1e-4;
  EXPECT_EQ(run.reports.back().contacts, 4);
  EXPECT_NEAR(4 * force, 1000 * g, 10 * g);
}

TEST(Rest, BodiesThatStartTouchingDoNotJump) {
  SceneRun run(R"(
ground = {}
body = [{ box = { cells = [3, 3, 3] }, position = [0, 0.5, 0], material.young = 1e8 },
        { box = { cells = [3, 3, 3] }, position = [0, 1.5, 0], material.young = 1e8 }]
)");
  for (int frame = 0; frame < 60; ++frame) {
    run.step();
    ASSERT_NEAR(run.centre_of_mass(1).y, 1.5, 1e-3);
  }
  expect_at_rest(run, 1);
}

TEST(Rest, AStiffCubeDroppedFromAHeightEndsOnTopOfACoarseBox) {
  SceneRun run(R"(
ground = {}
body = [{ box = { size = [0.5, 0.5, 0.5], cells = [4, 4, 4] }, position = [0, 4.75, 0], material.young = 1e8 },
        { kind = "collider", box = { size = [8, 1, 8], cells = [1, 1, 1] }, position = [0, 0.5, 0] }]
)");
  const StepReport& last = run.step(300);
  EXPECT_NEAR(run.centre_of_mass().y, 1.25, 0.005);
  EXPECT_NEAR(last.contact_forces[1].y, -125 * g, 1.25 * g);
}

SceneDescription spot(const std::vector<std::string>& overrides) {
  return load_scene(data_path("meshes/spot.obj"), overrides);
}

TEST(Rest, SpotComesToRestOnTheGround) {
  if (!exists(data_path("meshes/spot.obj"))) GTEST_SKIP() << "no " << data_path("meshes/spot.obj");
  SceneRun run(spot({"time_step=0.025"}));
  wait(run, 1200);
  expect_at_rest(run, 1);
}

TEST(Rest, ATinySpotWithoutGravityDoesNotMove) {
  if (!exists(data_path("meshes/spot.obj"))) GTEST_SKIP() << "no " << data_path("meshes/spot.obj");
  SceneRun run(spot({"gravity=[0, 0, 0]", "body.spot.scale=0.01"}));
  const std::vector<glm::dvec3> start = run.simulation.positions();
  wait(run, 100);
  EXPECT_LT(largest_distance(run.simulation.positions(), start), 1e-7);
  EXPECT_TRUE(run.reports.back().converged);
}

constexpr double slope = glm::radians(20.0);

/// On a tilted collider, or on the ground under tilted gravity.
SceneRun block_on_slope(double friction, bool collider) {
  const std::string block =
      "[[body]]\nbox = { size = [0.4, 0.2, 0.4], cells = [4, 2, 4] }\nmaterial.young = 1e7\n";
  if (!collider) {
    return SceneRun(
        fmt::format("gravity = [{}, {}, 0]\nground = {{}}\ncontact.friction = {}\n{}position = [0, 0.1, 0]",
                    -g * std::sin(slope), -g * std::cos(slope), friction, block));
  }
  return SceneRun(fmt::format(
      "contact.friction = {}\n{}rotate = [0, 0, 20]\nposition = [{}, {}, 0]\n[[body]]\nkind = 'collider'\n"
      "box = {{ size = [12, 0.2, 3], cells = [5, 1, 2] }}\nrotate = [0, 0, 20]",
      friction, block, -0.205 * std::sin(slope), 0.205 * std::cos(slope)));
}

TEST(Friction, HoldsABlockOnASlopeForAMinute) {
  for (const bool collider : {false, true}) {
    SceneRun run = block_on_slope(0.4, collider);
    const glm::dvec3 start = run.centre_of_mass();
    run.step(100);
    const glm::dvec3 settled = run.centre_of_mass();
    wait(run, 5900);
    EXPECT_LT(glm::distance(settled, start), 0.005) << collider;
    EXPECT_LT(glm::distance(run.centre_of_mass(), settled), 1e-5) << collider;
  }
}

TEST(Friction, LetsItSlideAtCoulombsAcceleration) {
  for (const bool collider : {false, true}) {
    for (const double friction : {0.3, 0.0}) {
      SceneRun run = block_on_slope(friction, collider);
      run.step(30);
      const glm::dvec3 before = run.momentum();
      run.step(100);
      const double expected = g * (std::sin(slope) - friction * std::cos(slope));
      EXPECT_NEAR(glm::distance(run.momentum(), before) / run.model().bodies[0].mass, expected,
                  0.05 * expected)
          << collider << ' ' << friction;
    }
  }
}

TEST(SolverSettings, DoNotChangeHowFarACantileverSags) {
  std::vector<double> sags;
  for (const char* setting : {"iterations=200", "iterations=50", "iterations=20"}) {
    SceneRun run(R"(
time_step = 0.02
[[body]]
box = { size = [1, 0.1, 0.1], cells = [20, 2, 2] }
damping = 0.1
material = { young = 1.1772e6, poisson = 0.3 }
handle = [{ region = { min = [-1, -1, -1], max = [-0.499, 1, 1] } }]
)",
                 {setting});
    wait(run, 400);
    sags.push_back(run.centre_of_mass().y);
    EXPECT_NEAR(sags.back(), sags.front(), 0.002 * -sags.front()) << setting;
    EXPECT_NEAR(run.reports.back().handles[0].force.y, 10 * g, 0.1 * g) << setting;
  }
  EXPECT_LT(sags.front(), -0.2);
}

}  // namespace
}  // namespace pliant::test
