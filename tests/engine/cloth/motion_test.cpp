#include <fmt/core.h>

#include <glm/trigonometric.hpp>

#include "engine/scene/load_scene.hpp"
#include "tests/support/scene_run.hpp"

// How cloth falls, slides and settles.
namespace pliant::test {
namespace {

constexpr std::string_view small_sheet = "[[body]]\nsheet = { size = [0.4, 0.4], cells = [12, 12] }\n";

double speed(const SceneRun& run, int axis, int body = 0) {
  return run.momentum(body)[axis] / run.model().bodies[body].mass;
}

TEST(FreeFall, DampedOrStackedSheetsFallAsOneDoesAtAnyBudget) {
  for (const std::string setting :
       {"iterations=100", "iterations=2", "local_global=true", "warm_start=true", "residual_forwarding=1"}) {
    // The upper one starts within the barrier's reach, and coming down on the lower.
    SceneRun run(fmt::format("{0}damping = 0.1\n{0}position = [0.01, 0.001, 0.007]\nvelocity = [0, -0.01, 0]",
                             small_sheet),
                 {setting});
    const double time = run.step(50).time;
    EXPECT_LT(run.centre_of_mass(1).y - run.centre_of_mass(0).y, 0.02 * 9.81 * time * time / 2) << setting;
    for (const int body : {0, 1}) EXPECT_NEAR(speed(run, 1, body) / (-9.81 * time), 1, 0.01) << setting;
  }
}

/// The speed down a slope after one second more, over g.
double slide(double degrees, const std::string& setting) {
  const double angle = glm::radians(degrees);
  SceneRun run(
      fmt::format("gravity = [{}, {}, 0]\ncontact.friction = 0.5\nground = {{}}\n{}position = [0, 0.002, 0]",
                  9.81 * std::sin(angle), -9.81 * std::cos(angle), small_sheet),
      {setting});
  run.step(50);
  const double before = speed(run, 0);
  const double place = run.centre_of_mass().x;
  run.step(100);
  if (degrees < 26) {
    EXPECT_NEAR(run.centre_of_mass().x, place, 1e-4) << setting;
  }
  return (speed(run, 0) - before) / 9.81;
}

TEST(Slope, ClothHoldsAndSlidesAsCoulombSays) {
  for (const std::string setting : {"local_global=false", "local_global=true"}) {
    EXPECT_NEAR(slide(24, setting), 0, 1e-4) << setting;
    for (const double degrees : {30.0, 45.0}) {
      const double angle = glm::radians(degrees);
      EXPECT_NEAR(slide(degrees, setting) / (std::sin(angle) - 0.5 * std::cos(angle)), 1, 0.03)
          << setting << degrees;
    }
  }
}

TEST(Air, ALevelSheetReachesThePlatesTerminalSpeedAndTheWindCarriesIt) {
  SceneRun still(fmt::format("air = {{}}\n{}", small_sheet));
  still.step(100);
  EXPECT_NEAR(speed(still, 1) / -std::sqrt(2 * 0.2 * 9.81 / (1.2 * 1.2)), 1, 0.06);

  SceneRun blown(
      fmt::format("gravity = [0, 0, 0]\nair = {{ wind = [0, 50, 0], gusts = 0 }}\n{}material.density = 0.001",
                  small_sheet));
  blown.step(20);
  EXPECT_NEAR(speed(blown, 1), 50, 0.1);
  EXPECT_LE(speed(blown, 1), 50.001);
}

TEST(Drape, ThePresetsLandingGainsNoEnergy) {
  SceneRun run(load_scene("drape"));
  const double height = run.centre_of_mass().y;
  for (int frame = 0; frame < 15; ++frame) {
    const StepReport& report = run.step();
    EXPECT_LE(report.kinetic_energy + report.elastic_energy,
              9.81 * run.model().bodies[0].mass * (height - run.centre_of_mass().y) * 1.01)
        << frame;
  }
}

TEST(Drape, CottonOnASphereBarelyStretchesAndComesToRest) {
  SceneRun run(R"(
[[body]]
sheet = { size = [0.6, 0.6], cells = [20, 20] }
position = [0, 0.17, 0]
material = { fabric = "cotton" }
[[body]]
kind = "collider"
sphere = { radius = 0.15 }
tets = 4000
)");
  for (int frame = 0; frame < 500; ++frame) {
    run.step();
    ASSERT_LT(run.largest_stretch(), 0.05) << frame;
  }
  // Without air, the swing of its folds takes about 20 s to halve. The oracle would take most of that time.
  for (int frame = 0; frame < 5000; ++frame) run.simulation.step();
  run.step();
  EXPECT_LT(run.largest_stretch(), 0.05);
  EXPECT_LT(run.centre_of_mass().y, 0.06);
  EXPECT_NEAR(run.reports.back().contact_forces[0].y / (9.81 * run.model().bodies[0].mass), 1, 0.02);
  const std::vector<glm::dvec3> before = run.positions(0);
  run.step(50);
  EXPECT_LT(largest_distance(before, run.positions(0)), 1e-3);
}

constexpr std::string_view swing = R"(
tolerance = 1e-5
iterations = 2000
[[body]]
sheet = { size = [0.4, 0.4], cells = [16, 16] }
material = { stretch = 50 }
handle = [{ region = { min = [-1, -1, -1], max = [-0.199, 1, 1] } }]
)";

TEST(Iterations, AllConvergeToTheSameMotion) {
  SceneRun reference(swing);
  reference.step(5);
  const double motion = largest_distance(reference.positions(0), reference.model().positions());
  using Settings = std::vector<std::string>;
  for (const Settings& settings : {Settings{"coarse=false"},
                                   {"warm_start=true"},
                                   {"residual_forwarding=1"},
                                   {"local_global=true"},
                                   {"local_global=true", "fused_sweeps=2"}}) {
    SceneRun run(swing, settings);
    run.step(5);
    EXPECT_LT(largest_distance(run.positions(0), reference.positions(0)), 2e-3 * motion) << settings.back();
  }
}

TEST(Iterations, TheSubspaceAndTheWarmStartEachCutTheErrorOfASmallBudget) {
  const std::string hanging = R"(
[[body]]
sheet = { size = [1, 0.25], cells = [64, 16] }
rotate = [0, 0, 90]
handle = [{ region = { min = [-1, 0.499, -1], max = [1, 1, 1] } }]
)";
  SceneRun reference(hanging);
  reference.step(2);
  const auto error = [&](bool coarse, bool warm) {
    SceneRun run(hanging, {"iterations=2", "local_global=true", fmt::format("coarse={}", coarse),
                           fmt::format("warm_start={}", warm)});
    run.step(2);
    return largest_distance(run.positions(0), reference.positions(0));
  };
  EXPECT_LT(error(true, false), error(false, false) / 2);
  EXPECT_LT(error(false, true), error(false, false) / 2);
}

TEST(Iterations, AFineMeshNeedsHardlyMoreOfThem) {
  const auto iterations = [](int cells) {
    return SceneRun(fmt::format(R"(
contact.enabled = false
gravity = [0, 0, 0]
iterations = 1000
[[body]]
sheet = {{ cells = [{0}, {0}] }}
material.bend = 1e-8
handle = [{{ region = {{ min = [-1, -1, -1], max = [-0.499, 1, 1] }}, keys = [{{ time = 1, move = [-0.01, 0, 0] }}] }}]
)",
                                cells))
        .step()
        .iterations;
  };
  EXPECT_LT(iterations(160), 2 * iterations(20));
}

TEST(Repeats, AWarmStartRemembersNothingThatASnapshotLacks) {
  SceneRun run(
      fmt::format("warm_start = true\niterations = 6\nair = {{ wind = [1, 0, 0] }}\nground = "
                  "{{}}\n{}position = [0, 0.02, 0]",
                  small_sheet));
  run.step(2);
  const Snapshot in_the_air = run.simulation.snapshot();
  ASSERT_GT(run.step(12).contacts, 0);
  const std::vector<glm::dvec3> landed = run.positions(0);
  run.simulation.restore(in_the_air);
  run.step(12);
  EXPECT_EQ(run.positions(0), landed);
}

TEST(Repeats, ThreadsAndSnapshotsLeaveTheBitsAlone) {
  const SceneDescription scene =
      load_scene("drape", {"detail=0.5", "iterations=20", "residual_forwarding=0.5"});
  SceneRun one(scene);
  SceneRun two(scene, make_cpu_device(2));
  one.step(25);
  two.step(20);
  const Snapshot snapshot = two.simulation.snapshot();
  two.step(3);
  two.simulation.restore(snapshot);
  EXPECT_GT(two.step(5).contacts, 0);
  EXPECT_EQ(one.positions(0), two.positions(0));
}

}  // namespace
}  // namespace pliant::test
