#include "engine/mesh/tet_mesh.hpp"
#include "tests/engine/pbng/scenes.hpp"
#include "tests/support/random_vectors.hpp"

namespace pliant::test {
namespace {

class EachMaterial : public testing::TestWithParam<std::string_view> {
 protected:
  static SceneRun cube(const std::string& more = "", std::vector<std::string> overrides = {}) {
    overrides.push_back(fmt::format("body.a.material.model={}", GetParam()));
    return pbng_run("gravity = [0, 0, 0]\n[[body]]\nname = 'a'\nbox = { cells = [6, 6, 6] }\n" + more,
                    overrides);
  }

  /// No tet is mirrored, and every vertex is as far from the first and the last as it was.
  static void expect_rest_shape(const SceneRun& run) {
    const BodyMesh& mesh = run.model().bodies[0].mesh;
    const std::vector<glm::dvec3> now = run.positions(0);
    for (const glm::ivec4& tet : mesh.tets)
      ASSERT_NEAR(signed_volume(corners_of(now, tet)) / signed_volume(corners_of(mesh.positions, tet)), 1,
                  1e-3);
    for (std::size_t i = 0; i < now.size(); ++i) {
      ASSERT_NEAR(glm::distance(now[i], now.front()),
                  glm::distance(mesh.positions[i], mesh.positions.front()), 1e-3);
      ASSERT_NEAR(glm::distance(now[i], now.back()), glm::distance(mesh.positions[i], mesh.positions.back()),
                  1e-3);
    }
  }

  template <class Deform>
  static void expect_recovery(const Deform& deform) {
    SceneRun run = cube();
    State state{run.simulation.positions(), run.simulation.velocities()};
    for (glm::dvec3& position : state.positions) position = deform(position);
    run.simulation.set_state(state);
    settle(run, 20);
    expect_rest_shape(run);
  }
};

bool recovers_from_scrambling(const char* model, unsigned seed) {
  SceneRun run = pbng_run(
      fmt::format("gravity = [0, 0, 0]\n[[body]]\nbox.cells = [6, 6, 6]\nmaterial.model = '{}'", model));
  State state{run.simulation.positions(), run.simulation.velocities()};
  Random random(seed);
  for (glm::dvec3& position : state.positions)
    position = glm::dvec3(random.uniform(), random.uniform(), random.uniform()) / 2.0;
  run.simulation.set_state(state);
  return run.step().elastic_energy < 0.1;
}

// The stand-in has a rare false minimum of its own.
TEST(Tangles, NeoHookeanRecoversWheneverItsStandInDoes) {
  int recoveries = 0;
  for (unsigned seed = 1; seed <= 24; ++seed) {
    if (!recovers_from_scrambling("stable-neo-hookean", seed)) continue;
    ++recoveries;
    EXPECT_TRUE(recovers_from_scrambling("neo-hookean", seed)) << seed;
  }
  EXPECT_GE(recoveries, 22);
}

TEST_P(EachMaterial, AScrambledCubeRecoversItsShape) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    Random random(seed);
    expect_recovery([&](const glm::dvec3& /*position*/) {
      return glm::dvec3(random.uniform(), random.uniform(), random.uniform()) / 2.0;
    });
  }
}

TEST_P(EachMaterial, AFlattenedCubeRecoversItsShape) {
  expect_recovery([](const glm::dvec3& position) { return glm::dvec3(position.x, 0, position.z); });
}

TEST_P(EachMaterial, AnEightfoldStretchWithTwoTurnsStaysFiniteAtFiveSweeps) {
  for (const std::string method :
       {"acceleration=sor", "acceleration=chebyshev", "acceleration=none", "coarse=true"}) {
    SceneRun run = cube(R"(
handle = [{ region = { min = [0.5, -1, -1], max = [1, 1, 1] }, keys = [{ time = 0.4, move = [7, 0, 0], turn = [720, 0, 0] }] },
          { region = { min = [-1, -1, -1], max = [-0.5, 1, 1] } }]
)",
                        {"iterations=5", "coarse=false", "body.a.material.poisson=0.45", method});
    for (int frame = 0; frame < 50; ++frame) {
      const StepReport& report = run.step();
      ASSERT_LE(report.iterations, 5);
      ASSERT_TRUE(std::isfinite(report.elastic_energy)) << method;
      ASSERT_LT(largest_distance(run.positions(0), run.model().positions()), 9) << method;
    }
    EXPECT_NEAR(displacement_at(run, 0.5).x, 7, 1e-5);
  }
}

INSTANTIATE_TEST_SUITE_P(Pbng, EachMaterial, testing::ValuesIn(material_model_names),
                         [](const auto& parameter) {
                           std::string name(parameter.param);
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

// Most of its clusters have one or two free vertices, whose six rigid motions are not independent.
TEST(CoarseSpace, ServesATinyMeshThatIsMostlyHeld) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    SceneRun run = pbng_run(
        "tolerance = 1e-4\niterations = 60\nbody = [{ box = { cells = [2, 2, 2] }, handle = [{ region = { "
        "min = [-1, 0.5, -1], max = [1, 1, 1] } }, { region = { min = [-1, -1, -1], max = [1, -0.5, 1] } }] "
        "}]");
    Random random(seed);
    State state{run.simulation.positions(), run.simulation.velocities()};
    for (glm::dvec3& position : state.positions)
      position += 0.1 * glm::dvec3(random.uniform(), random.uniform(), random.uniform());
    run.simulation.set_state(state);
    EXPECT_TRUE(run.step().converged) << seed;
  }
}

TEST(CoarseSpace, SurvivesSliversWhosePivotsRoundAway) {
  SceneRun run = pbng_run(
      "ground = {}\nbody = [{ box = { size = [0.05, 0.05, 1], cells = [5, 1, 1] }, position = [0, 0.2, 0], "
      "material = { young = 1e7 } }]");
  EXPECT_NEAR(settle(run, 20).ground_force.y, 2.5 * 9.81, 0.25);
}

TEST(Acceleration, SorAndChebyshevNeedFewerSweepsForTheSameEquilibrium) {
  const auto hang = [](const std::string& method) {
    SceneRun run =
        pbng_run("body = [{ box = {}, handle = [{ region = { min = [-1, 0.5, -1], max = [1, 1, 1] } }] }]",
                 {"coarse=false", "iterations=20000", method});
    EXPECT_TRUE(run.step().converged) << method;
    return std::pair{run.reports.back().iterations, run.positions(0)};
  };
  const auto [plain, answer] = hang("acceleration=none");
  for (const std::string method : {"acceleration=sor", "acceleration=chebyshev", "coarse=true"}) {
    const auto [iterations, positions] = hang(method);
    EXPECT_LT(2 * iterations, plain) << method;
    EXPECT_LT(largest_distance(positions, answer), 3e-3 * 9810 / 2e5) << method;  // Of the sag, ρ·g·L²/2E.
  }
}

}  // namespace
}  // namespace pliant::test
