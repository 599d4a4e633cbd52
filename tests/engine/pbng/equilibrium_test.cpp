#include <gmock/gmock.h>

#include "engine/error.hpp"
#include "tests/engine/pbng/scenes.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// A unit cube on rollers at three faces, whose fourth is moved along x in a few frames.
std::string rollers(double stretch) {
  return fmt::format(R"(
gravity = [0, 0, 0]
[[body]]
name = "block"
box = {{ cells = [4, 4, 4] }}
position = [0.5, 0.5, 0.5]
handle = [
  {{ axes = "x", region = {{ min = [1, 0, 0], max = [1, 1, 1] }}, keys = [{{ time = 0.05, move = [{}, 0, 0] }}] }},
  {{ axes = "x", region = {{ min = [0, 0, 0], max = [0, 1, 1] }} }},
  {{ axes = "y", region = {{ min = [0, 0, 0], max = [1, 0, 1] }} }},
  {{ axes = "z", region = {{ min = [0, 0, 0], max = [1, 1, 0] }} }},
]
)",
                     stretch - 1);
}

TEST(Equilibrium, ASlenderRodHangsByItsWeightWithinTheDefaultBudget) {
  SceneRun run = pbng_run(R"(
[[body]]
box = { size = [1, 0.01, 0.01], cells = [100, 1, 1] }
material.young = 1e8
handle = [{ region = { min = [-1, -1, -1], max = [-0.499, 1, 1] } }]
)");
  const StepReport& report = run.step();
  EXPECT_TRUE(report.converged);
  EXPECT_LT(glm::distance(report.handles[0].force, {0, 0.1 * g, 0}), 0.01);
}

/// The lateral stretch and the force over E, for stretches of 0.7, 1.5 and 3.
struct StretchRow {
  const char* model;
  double poisson;
  std::array<glm::dvec2, 3> cells;
};

TEST(Equilibrium, ReproducesTheClosedFormsOfAStretchedBlock) {
  const std::vector<StretchRow> table = {
      {"arap", 0.3, {{{1, -0.230769}, {1, 0.384615}, {1, 1.538462}}}},
      {"corotated", 0.3, {{{1.093536, -0.343171}, {0.869332, 0.442869}, {0.644300, 1.597225}}}},
      {"corotated", 0.45, {{{1.167669, -0.399785}, {0.828888, 0.410038}, {0.591909, 1.434840}}}},
      {"neo-hookean", 0.3, {{{1.107935, -0.405230}, {0.880175, 0.378280}, {0.688111, 1.093141}}}},
      {"neo-hookean", 0.45, {{{1.170853, -0.433939}, {0.830679, 0.358614}, {0.598315, 0.993336}}}},
      {"stable-neo-hookean", 0.3, {{{1.087968, -0.381139}, {0.869227, 0.383191}, {0.649786, 1.099715}}}},
      {"stable-neo-hookean", 0.45, {{{1.169336, -0.432191}, {0.829993, 0.358876}, {0.596285, 0.993614}}}},
      {"smith-neo-hookean", 0.3, {{{1.085299, -0.372900}, {0.867086, 0.404446}, {0.646960, 1.331553}}}},
      {"smith-neo-hookean", 0.45, {{{1.167378, -0.437265}, {0.828994, 0.375428}, {0.594620, 1.201362}}}}};
  for (const StretchRow& row : table) {
    for (int column = 0; column < 6; ++column) {
      const double stretch = std::array{0.7, 1.5, 3.0}[column % 3];
      const std::string method = column < 3 ? "coarse=true" : "coarse=false";
      SCOPED_TRACE(fmt::format("{}, ν = {}, stretched by {}, {}", row.model, row.poisson, stretch, method));
      SceneRun run =
          pbng_run(rollers(stretch), {method, fmt::format("body.block.material.model={}", row.model),
                                      fmt::format("body.block.material.poisson={}", row.poisson)});
      run.step(4);
      const StepReport& report = settle(run);
      const glm::dvec2 expected = row.cells[column % 3];
      EXPECT_NEAR(extent(run).max.y, expected.x, 1e-3 * expected.x);
      EXPECT_NEAR(extent(run).max.z, expected.x, 1e-3 * expected.x);
      EXPECT_NEAR(report.handles[0].force.x / 1e5, expected.y, 1e-3 * std::abs(expected.y));
      EXPECT_EQ(report.kinetic_energy, 0);
    }
  }
}

TEST(Equilibrium, ALogarithmicBlockPosedInOneFrameDoesNotFold) {
  SceneRun run =
      pbng_run(rollers(3), {"time_step=0.05", "body.block.box.cells=[12,12,12]",
                            "body.block.material.model=neo-hookean", "body.block.material.poisson=0.45"});
  settle(run);
  std::vector<glm::dvec3> expected = run.model().positions();
  for (glm::dvec3& point : expected) point *= glm::dvec3(3, 0.598315, 0.598315);
  EXPECT_LT(largest_distance(run.positions(0), expected), 1e-3);
}

TEST(Equilibrium, AFrameEndsAtTheIterateThatItJudged) {
  for (int cells = 2; cells <= 6; ++cells) {
    for (const std::string coarse : {"true", "false"}) {
      SceneRun run = pbng_run(
          fmt::format("body = [{{ box = {{ cells = [{0}, {0}, {0}] }}, material = {{ young = 1e6, poisson = "
                      "0.3 }}, handle = [{{ region = {{ min = [-1, 0.5, -1], max = [1, 1, 1] }} }}] }}]",
                      cells),
          {"iterations=5000", "coarse=" + coarse});
      ASSERT_TRUE(run.step().converged);
      const double sag = -run.centre_of_mass().y;
      run.step(3);
      EXPECT_NEAR(sag, -run.centre_of_mass().y, 2e-3 * sag) << cells << ' ' << coarse;
      EXPECT_NEAR(sag / (9810 / 3e6), 0.9, 0.1) << "a little under a free bar's ρ·g·L²/3E";
    }
  }
}

TEST(Equilibrium, IsNotReportedUntilTheForcesOnAStiffPartBalance) {
  for (const double young : {1e7, 1e9, 2e11}) {
    SceneRun run = pbng_run(
        rollers(1.01) +
            fmt::format("stiffness = [{{ young = {}, region = {{ min = [0.5, 0, 0], max = [1, 1, 1] }} }}]",
                        young),
        {"body.block.material.poisson=0"});
    run.step(10);
    EXPECT_TRUE(run.reports.back().converged || young > 1e7);
    for (const StepReport& report : run.reports) {
      if (!report.converged) continue;
      EXPECT_NEAR(report.handles[0].force.x / -report.handles[1].force.x, 1, 0.01) << young;
    }
  }
}

TEST(Equilibrium, RegionsOfTwoStiffnessesStretchAsSpringsInSeries) {
  for (const std::string solver : {"pbng", "pncg"}) {
    SceneRun run(
        rollers(1.2) + "stiffness = [{ young = 4e5, region = { min = [0.5, 0, 0], max = [1, 1, 1] } }]",
        {"solver=" + solver, "body.block.material.model=arap", "body.block.material.poisson=0",
         "time_step=0.05"});
    const StepReport& report = run.step(40);
    EXPECT_NEAR(report.handles[0].force.x, 0.2 / (0.5 / 1e5 + 0.5 / 4e5), 32) << solver;
    EXPECT_NEAR(displacement_at(run, 0.5).x, 0.16, 2e-4) << solver;
  }
}

TEST(Equilibrium, SweepsAloneStallOnASlenderBeamAndSaySo) {
  SceneRun coarse = pbng_run(cantilever(40, 4));
  const StepReport& report = coarse.step();
  EXPECT_TRUE(report.converged);
  EXPECT_NEAR(report.handles[0].force.y, 98.1, 0.1);
  const double sag = -displacement_at(coarse, 1).y;

  SceneRun sweeps = pbng_run(cantilever(40, 4), {"coarse=false", "iterations=1000"});
  EXPECT_FALSE(sweeps.step().converged);
  EXPECT_LT(-displacement_at(sweeps, 1).y, sag / 2);
}

TEST(Equilibrium, AConvergedFrameIsAccurateAtEveryStiffnessAndScale) {
  for (const auto& [young, scale] :
       std::vector<std::pair<double, double>>{{1e5, 1}, {1e7, 1}, {1e9, 1}, {1e5, 0.01}, {1e9, 100}}) {
    const std::vector<std::string> overrides = {
        fmt::format("body.beam.material.young={}", young), fmt::format("body.beam.scale={}", scale),
        fmt::format("body.beam.position=[{}, 0, 0]", scale / 2),
        "body.beam.handle.clamp.region={min=[-1,-99,-99],max=[0,99,99]}"};
    SceneRun run = pbng_run(cantilever(20, 2), overrides);
    settle(run);
    SceneRun reference = pbng_run(cantilever(20, 2), overrides);
    Settings thorough = reference.simulation.settings();
    thorough.tolerance = 0;
    reference.simulation.apply(ChangeSettings{thorough});
    reference.step(3);
    const double sag = largest_distance(reference.positions(0), run.model().positions());
    EXPECT_LT(largest_distance(run.positions(0), reference.positions(0)), 3e-3 * sag)
        << young << ' ' << scale;
  }
}

// Its strain is a few roundings of single precision.
TEST(Equilibrium, ASteelBeamSagsAsLinearTheorySays) {
  const auto sag_times_young = [](double young) {
    SceneRun run = pbng_run(cantilever(20, 2), {fmt::format("body.beam.material.young={}", young)});
    run.step(3);
    return -displacement_at(run, 1).y * young;
  };
  EXPECT_NEAR(sag_times_young(2e11) / sag_times_young(2e8), 1, 0.05);
}

TEST(Equilibrium, ThreeResolutionsAgreeOnAStretchedAndTwistedBox) {
  std::vector<glm::dvec2> results;  // The pull, and the energy.
  for (const int cells : {8, 12, 18}) {
    SceneRun run = pbng_run(fmt::format(R"(
gravity = [0, 0, 0]
[[body]]
box = {{ cells = [{0}, {0}, {0}] }}
material = {{ poisson = 0.3 }}
handle = [{{ region = {{ min = [0.5, -1, -1], max = [1, 1, 1] }}, keys = [{{ time = 0.05, move = [1, 0, 0], turn = [90, 0, 0] }}] }},
          {{ region = {{ min = [-1, -1, -1], max = [-0.5, 1, 1] }} }}]
)",
                                        cells));
    run.step(4);
    const StepReport& report = settle(run);
    results.emplace_back(report.handles[0].force.x, report.elastic_energy);
  }
  for (int which = 0; which < 2; ++which) {
    EXPECT_NEAR(results[0][which], results[2][which], 0.02 * results[2][which]);
    EXPECT_NEAR(results[1][which], results[2][which], 0.01 * results[2][which]);
  }
}

TEST(Equilibrium, APoseReachedInOneFrameKeepsItsTurns) {
  const auto twisted = [](int frames) {
    SceneRun run =
        pbng_run(cantilever(20, 2) + fmt::format("[[body.handle]]\nregion = {{ min = [1, -1, -1], max = [2, "
                                                 "1, 1] }}\nkeys = [{{ time = {}, turn = [360, 0, 0] }}]",
                                                 0.01 * frames),
                 {"gravity=[0,0,0]"});
    run.step(frames);
    settle(run);
    return run.positions(0);
  };
  EXPECT_LT(largest_distance(twisted(1), twisted(36)), 1e-3);
}

TEST(Equilibrium, AnUnloadedBodyStaysWhereItIs) {
  SceneRun run = pbng_run(
      "gravity = [0, 0, 0]\nbody = [{ box = {}, rotate = [10, 20, 30] }, { sphere = {}, position = [100, 0, "
      "0] }]");
  run.step(20);
  EXPECT_TRUE(std::ranges::all_of(run.reports, &StepReport::converged));
  EXPECT_LT(largest_distance(run.simulation.positions(), run.model().positions()), 1e-5);
}

TEST(Equilibrium, IsRefusedWhereNothingCouldHoldABodyUp) {
  const auto is_refused = ThrowsMessage<InputError>(HasSubstr("nothing holds body 'a' up"));
  const std::string body = "[[body]]\nname = 'a'\nbox = { cells = [1, 1, 1] }\nposition = [0, 1, 0]\n";
  EXPECT_THAT([&] { pbng_run(body); }, is_refused);
  EXPECT_THAT([&] { pbng_run(body + "handle = [{ axes = 'xz' }]"); }, is_refused);
  EXPECT_THAT([&] { pbng_run("ground = {}\ncontact.enabled = false\n" + body); }, is_refused);
  EXPECT_THAT([&] { pbng_run("ground = {}\ngravity = [0, 1, 0]\n" + body); }, is_refused);

  SceneRun falling = pbng_run("quasistatic = false\n" + body);
  Settings settings = falling.simulation.settings();
  settings.quasistatic = true;
  EXPECT_THAT([&] { falling.simulation.apply(ChangeSettings{settings}); }, is_refused);
  EXPECT_FALSE(falling.simulation.settings().quasistatic);
}

TEST(Equilibrium, IsNotReportedForABodyThatMissesItsSupport) {
  SceneRun run = pbng_run(
      "body = [{ kind = 'collider', box = {} }, { box = { cells = [2, 2, 2], size = [0.5, 0.5, 0.5] }, "
      "position = [0, 2, 0] }, { box = { cells = [2, 2, 2] }, position = [3, 2, 0] }]");
  const StepReport& report = run.step(5);
  EXPECT_FALSE(report.converged);
  EXPECT_THAT(report.unsupported, testing::ElementsAre(2));
  EXPECT_NEAR(extent(run, 1).min.y, 0.5, 0.01);
}

TEST(Equilibrium, TheMouseLiftsABeamAndLetsItGo) {
  SceneRun run = pbng_run(cantilever(20, 2));
  settle(run);
  const std::vector<glm::dvec3> hanging = run.positions(0);
  run.simulation.apply(Grab{0, hanging.back(), 0.1});
  run.simulation.apply(MoveGrab{{0.95, 0.05, 0.05}});
  run.step(10);
  EXPECT_LT(glm::distance(run.positions(0).back(), {0.95, 0.05, 0.05}), 0.02);
  run.simulation.apply(Release{});
  settle(run);
  EXPECT_LT(largest_distance(run.positions(0), hanging), 2e-3);
}

}  // namespace
}  // namespace pliant::test
