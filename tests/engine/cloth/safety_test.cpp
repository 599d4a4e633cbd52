#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/error.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/scene/load_scene.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_play.hpp"

// Cloth never passes through anything. SceneRun has the exact oracle judge every frame.
namespace pliant::test {
namespace {

constexpr std::string_view ball = "[[body]]\nkind = 'collider'\nsphere = { radius = 0.15 }\ntets = 3000\n";

std::string stack(int sheets, int cells) {
  std::string text = "[ground]\nheight = -0.2\n";
  for (int sheet = 0; sheet < sheets; ++sheet) {
    text += fmt::format(
        "[[body]]\nsheet = {{ size = [0.5, 0.5], cells = [{0}, {0}] }}\nrotate = [0, {1}, 0]\nposition = [0, "
        "{2}, 0]\n",
        cells, 17 * sheet, 0.17 + 0.01 * sheet);
  }
  return text + std::string(ball);
}

/// `body` must end up lying over the ball: neither stalled in the air nor fallen through.
void expect_draped(const SceneRun& run, int body) {
  const Bounds bounds = bounds_of(run.positions(body));
  EXPECT_LT(bounds.min.y, 0.1);
  EXPECT_GT(bounds.max.y, 0.1);
}

class AtBudget : public testing::TestWithParam<int> {
 protected:
  const std::vector<std::string> budget = {fmt::format("iterations={}", GetParam())};

  void drop(const std::string& file, double scale) const {
    const auto path = data_path("meshes/" + file);
    if (!std::filesystem::exists(path)) GTEST_SKIP() << path << " is absent";
    SceneDescription scene = parse_scene(
        fmt::format("[ground]\nheight = -0.15\n[[body]]\nkind = 'cloth'\nmesh = '{}'\nscale = {}\n",
                    path.string(), scale),
        "test", budget);
    const Bounds bounds = bounds_of(build_model(scene).positions());
    scene.bodies[0].position =
        glm::dvec3(0.05, 0.17, 0) - glm::dvec3(bounds.centre().x, bounds.min.y, bounds.centre().z);
    scene.bodies.push_back(parse_scene(ball, "test").bodies[0]);
    scene.bodies[1].name = "ball";
    SceneRun run(scene);
    const double height = run.centre_of_mass().y;
    run.step(50);
    EXPECT_LT(run.centre_of_mass().y, height - 0.15);
    drag_at_random(run, 30, 1);
  }
};

TEST_P(AtBudget, TenSheetsStackOnASphereAndCanBeDragged) {
  SceneRun run(stack(10, 10), budget);
  run.step(60);
  expect_draped(run, 9);
  drag_at_random(run, 30, 2);
}

TEST_P(AtBudget, ASkirtFallsOnASphereAndCanBeDragged) { drop("skirt2011.obj", 1); }
TEST_P(AtBudget, AShirtFallsOnASphereAndCanBeDragged) { drop("tshirt1000-tri.obj", 0.08); }

INSTANTIATE_TEST_SUITE_P(Iterations, AtBudget, testing::Values(5, 100));

TEST(ThePapersIteration, StacksSheetsAndCanBeDragged) {
  SceneRun run(stack(3, 10),
               {"local_global=true", "warm_start=true", "residual_forwarding=1", "iterations=20"});
  run.step(50);
  expect_draped(run, 2);
  drag_at_random(run, 40, 3);
}

TEST(AHardContact, DoesNotFlingLightClothAway) {
  SceneRun scrap(
      "ground = {}\n[[body]]\nsheet = { size = [0.001, 0.001], cells = [10, 10] }\nposition = [0, 0.001, "
      "0]\nmaterial.fabric = 'silk'");
  for (int frame = 0; frame < 40; ++frame) {
    scrap.step();
    ASSERT_LT(glm::length(scrap.centre_of_mass()), 0.001) << frame;
  }

  SceneRun rug(R"(
warm_start = true
ground = {}
[[body]]
sheet = { cells = [8, 8] }
position = [0, 0.001, 0]
material.fabric = "silk"
[[body]]
box = { size = [0.2, 0.2, 0.2], cells = [2, 2, 2] }
position = [0, 0.2, 0]
damping = 0.01
)");
  rug.step(50);
  for (int frame = 0; frame < 100; ++frame) {
    rug.step();
    ASSERT_LT(bounds_of(rug.positions(0)).max.y, 0.02) << frame;
  }
}

TEST(ASliver, ThatContactWouldPriseOpenIsRefusedWithItsPlace) {
  TempDir folder;
  const auto mesh = folder.write(
      "cap.obj", "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 0 0 3\nv 1.5 0 3e-6\nf 1 2 5\nf 1 5 4\nf 5 2 3\nf 5 3 4\n");
  const SceneDescription scene =
      parse_scene(fmt::format("[[body]]\nkind = 'cloth'\nmesh = '{}'", mesh.string()), "test");
  EXPECT_THAT([&] { build_model(scene); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("the triangle at [1.5, 0, 1e-06]")));
}

TEST(AFineSheet, RestsOnABoxOfTwelveTriangles) {
  SceneRun run(
      "[[body]]\nsheet = { size = [1, 1], cells = [100, 100] }\nposition = [0, 0.65, 0]\n"
      "[[body]]\nkind = 'collider'\nbox = { size = [1.2, 1.2, 1.2], cells = [1, 1, 1] }");
  const StepReport& report = run.step(25);
  EXPECT_NEAR(run.centre_of_mass().y, 0.601, 0.001);
  EXPECT_NEAR(report.contact_forces[0].y / (0.2 * 9.81), 1, 0.05);
}

}  // namespace
}  // namespace pliant::test
