#include <fmt/core.h>
#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "engine/compute/checking_executor.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/self_check.hpp"
#include "engine/simulation.hpp"
#include "engine/solver/executor_device.hpp"
#include "tests/engine/rig/arm.hpp"
#include "tests/support/scene_run.hpp"

namespace pliant {
namespace {

std::shared_ptr<Device> make_checking_device(unsigned seed) {
  return std::make_shared<ExecutorDevice<CheckingExecutor>>("checking", "the GPU's path on a CPU", seed);
}

class CheckingDevice : public testing::TestWithParam<std::string> {};

// Its two runs shuffle differently, so `repeatable` shows that no result depends on the order of items.
TEST_P(CheckingDevice, MatchesTheCpuExecutor) {
  const Comparison result = compare_devices(GetParam(), make_checking_device(1), make_cpu_device(2));
  EXPECT_TRUE(result.passed()) << "positions " << result.difference << ", forces " << result.force_difference
                               << ", repeatable " << result.repeatable;
}

INSTANTIATE_TEST_SUITE_P(Each, CheckingDevice, testing::ValuesIn(self_check_scenes()));

std::shared_ptr<const Model> model_of(const char* text) {
  return std::make_shared<const Model>(build_model(parse_scene(text, "test")));
}

TEST(CheckingDevice, FollowsClips) {
  const test::Arm arm;
  const std::string text = "tolerance = 1e-4" + arm.body("kind = 'collider'\nclip.ease = 0") +
                           arm.body("name = 'flesh'\nposition = [0, 0, 1]\ntets = 150\nclip.ease = 0");
  test::SceneRun checked(parse_scene(text, "test"), make_checking_device(1));
  test::SceneRun expected(text);
  checked.step(3);
  expected.step(3);
  EXPECT_LT(test::largest_distance(checked.simulation.positions(), expected.simulation.positions()), 5e-5);
}

TEST(CheckingDevice, RecordedLoopsFollowSettingsAndGrowingLists) {
  const auto model = model_of(R"(
tolerance = 1e-4
ground = {}
body = [{ box = { cells = [7, 1, 7], size = [1, 0.1, 1] }, rotate = [0, 0, 1], position = [0, 0.075, 0], velocity = [0.2, -0.5, 0] }]
)");
  const auto play = [&](const std::shared_ptr<Device>& device) {
    Simulation simulation(model, device);
    Settings settings = simulation.settings();
    for (int frame = 0; frame < 8; ++frame) {
      settings.time_step = frame < 4 ? 0.01 : 0.005;
      settings.contact.friction = frame < 5 ? 0.1 : 1;
      settings.coarse = frame != 6;
      simulation.apply(ChangeSettings{settings});
      simulation.restore(simulation.snapshot());
      simulation.step();
    }
    Buffer<Float4> exported(device->memory(), model->vertex_count);
    simulation.export_positions(exported);
    EXPECT_NEAR(exported.read(5).y, simulation.positions()[5].y, 1e-7);
    return simulation.positions();
  };
  const std::vector<glm::dvec3> checked = play(make_checking_device(2));
  const std::vector<glm::dvec3> expected = play(make_cpu_device(1));
  for (std::size_t i = 0; i < checked.size(); ++i) ASSERT_LT(glm::distance(checked[i], expected[i]), 5e-5);
}

TEST(CheckingDevice, RecordedLoopsFollowPbngThroughTanglesStagesAndSettings) {
  const auto model = model_of(R"(
solver = "pbng"
tolerance = 1e-4
iterations = 300
[[body]]
box = { cells = [2, 2, 2] }
material = { model = "neo-hookean" }
handle = [{ region = { min = [-1, 0.5, -1], max = [1, 1, 1] } },
          { region = { min = [-1, -1, -1], max = [1, -0.5, 1] }, keys = [{ time = 0.01 }, { time = 0.02, move = [0, -1.5, 0] }] }]
)");
  const auto play = [&](const std::shared_ptr<Device>& device) {
    Simulation simulation(model, device);
    State inside_out{simulation.positions(), simulation.velocities()};
    for (glm::dvec3& position : inside_out.positions) position.x *= -0.1;
    simulation.set_state(inside_out);
    Settings settings = simulation.settings();
    for (int frame = 0; frame < 4; ++frame) {
      settings.coarse = frame != 2;
      settings.gravity.x = frame;
      simulation.apply(ChangeSettings{settings});
      simulation.step();
    }
    return simulation.positions();
  };
  const std::vector<glm::dvec3> checked = play(make_checking_device(4));
  const std::vector<glm::dvec3> expected = play(make_cpu_device(1));
  for (std::size_t i = 0; i < checked.size(); ++i) ASSERT_LT(glm::distance(checked[i], expected[i]), 2e-4);
}

TEST(CheckingDevice, FollowsPinsTwistsDraggedCollidersAndEdits) {
  const auto model = model_of(R"(
tolerance = 1e-4
ground = {}
body = [{ box = { cells = [2, 2, 2] }, position = [0, 0.502, 0] },
        { kind = "collider", box = { cells = [1, 1, 1], size = [1, 2, 2] }, position = [1.01, 0, 0] }]
)");
  const auto play = [&](const std::shared_ptr<Device>& device) {
    Simulation simulation(model, device);
    SceneDescription softer = model->description;
    softer.bodies[0].material.young /= 2;
    for (const Command& command : std::vector<Command>{
             Pin{0, {-0.5, 0, 0}, 0.1}, Grab{0, {0, 1, 0}, 0.6, true}, MoveGrab{{0, 1, 0}, {0, 1, 0}},
             ChangeScene{softer}, Grab{1, {1, 1, 0}}, MoveGrab{{0.98, 1, 0}}}) {
      simulation.apply(command);
      simulation.step();
    }
    EXPECT_FALSE(simulation.contact_points().empty());
    return simulation.positions();
  };
  const std::vector<glm::dvec3> checked = play(make_checking_device(5));
  const std::vector<glm::dvec3> expected = play(make_cpu_device(1));
  for (std::size_t i = 0; i < checked.size(); ++i) ASSERT_LT(glm::distance(checked[i], expected[i]), 2e-4);
}

struct Traffic {
  long launches = 0;
  long waits = 0;
  std::size_t bytes = 0;
};

/// Of a step that rests on the ground, and whose whole budget is one run.
Traffic traffic_of(const std::string& scene, int iterations) {
  const std::shared_ptr<Device> device = make_checking_device(6);
  Simulation simulation(
      model_of(fmt::format("tolerance = 0\niterations = {}\nground = {{}}\n{}", iterations, scene).c_str()),
      device);
  simulation.step();
  auto& memory = static_cast<GuardedMemory&>(device->memory());
  memory.waits = 0;
  memory.bytes_moved = 0;
  device->profile(true);
  EXPECT_GT(simulation.step().contacts, 0) << scene;
  Traffic traffic{0, memory.waits, memory.bytes_moved};
  for (const StageTime& kernel : device->profile(false)) traffic.launches += kernel.launches;
  return traffic;
}

// docs/architecture.md quotes these counts.
TEST(CheckingDevice, AnIterationIsAFewLaunchesAndNothingPassesToOrFromTheHost) {
  const std::string box =
      "[[body]]\nbox = { cells = [3, 3, 3] }\nposition = [0, 0.5005, 0]\nmaterial.young = 1e7";
  const std::string sheet = "[[body]]\nsheet = { size = [1, 1], cells = [12, 12] }\nposition = [0, 0.001, 0]";
  for (const auto& [scene, launches, waits] :
       {std::tuple{box, 12, 14}, {"solver = 'pbng'\nquasistatic = false\n" + box, 18, 12}, {sheet, 18, 9}}) {
    const Traffic fewer = traffic_of(scene, 6);
    const Traffic more = traffic_of(scene, 8);
    EXPECT_LE(more.launches - fewer.launches, 2 * launches) << scene;
    EXPECT_LE(more.waits, waits) << scene;
    EXPECT_EQ(more.waits, fewer.waits) << scene;
    EXPECT_EQ(more.bytes, fewer.bytes) << scene;
  }
}

TEST(CheckingDevice, ScenesWithoutSolidsRun) {
  Simulation simulation(model_of("ground = {}\nbody = [{ kind = 'collider', box = {}, handle = [{ keys = [{ "
                                 "time = 1, move = [1, 0, 0] }] }] }]"),
                        make_checking_device(3));
  const double before = simulation.positions()[0].x;
  EXPECT_TRUE(simulation.step().converged);
  simulation.apply(ChangeSettings{{.solver = SolverKind::pbng, .quasistatic = true, .contact = {}}});
  EXPECT_TRUE(simulation.step().converged);
  EXPECT_NEAR(simulation.positions()[0].x - before, 0.02, 1e-7);
}

}  // namespace
}  // namespace pliant
