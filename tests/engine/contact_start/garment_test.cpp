#include <fmt/core.h>

#include <algorithm>

#include "engine/mesh/measure.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/scene/write_scene.hpp"
#include "tests/engine/contact_start/start_scenes.hpp"
#include "tests/engine/scene/scene_errors.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_run.hpp"

namespace pliant::test {
namespace {

/// A tube round a post whose radius is `scale`.
std::string sleeve_scene(double radius, double scale = 1, const char* wearer = "wearer = 'post'") {
  return fmt::format(R"(
[[body]]
name = "sleeve"
tube = {{ radii = [{0}, {0}], length = 1.5, cells = [32, 8] }}
scale = {1}
{2}
[[body]]
name = "post"
kind = "collider"
cylinder = {{ radius = 1, length = 4 }}
tets = 4000
scale = {1}
)",
                     radius, scale, wearer);
}

TEST(Garments, ANarrowSleeveIsLetOutUntilItJustClearsAPost) {
  for (const double scale : {1e-3, 1.0, 50.0}) {
    const Model model = build_model(parse_scene(sleeve_scene(0.7, scale), "test"));
    EXPECT_EQ(find_intersection(model, model.positions()), std::nullopt);
    const Body& sleeve = model.bodies[0];
    for (const glm::dvec3& point : sleeve.mesh.positions)
      ASSERT_NEAR(std::hypot(point.x, point.z) / scale, 1.02, 0.03) << scale;
    const double area = 2 * std::numbers::pi * 1.02 * 1.5 * scale * scale;
    EXPECT_NEAR(sleeve.mass / (0.2 * area), 1, 0.05);
    for (std::size_t triangle = 0; triangle < sleeve.warps.size(); ++triangle) {
      const glm::dvec3 normal = area_normal(sleeve.mesh.positions, sleeve.mesh.triangles[triangle]);
      ASSERT_NEAR(glm::dot(sleeve.warps[triangle], glm::normalize(normal)), 0, 1e-9);
    }
    EXPECT_THAT(model.notes(), testing::Contains(testing::HasSubstr("let it out")));
  }
}

TEST(Garments, OneThatFitsStaysAsItIs) {
  EXPECT_EQ(build_model(parse_scene(sleeve_scene(1.1), "test")).positions(),
            build_model(parse_scene(sleeve_scene(1.1, 1, ""), "test")).positions());
}

TEST(Garments, KeepTheirMotionThroughAChangeOfFabricAndAreFittedAgainToAnotherWearer) {
  SceneRun run(sleeve_scene(0.9));
  run.step(3);
  const std::vector<glm::dvec3> before = run.positions(0);
  SceneDescription scene = parse_scene(scene_text(run.model().description, {}), "test");
  scene.bodies[0].fabric.bend *= 2;
  run.simulation.apply(ChangeScene{scene});
  EXPECT_EQ(run.positions(0), before);
  scene.bodies[1].scale *= 1.2;
  run.simulation.apply(ChangeScene{scene});
  EXPECT_GT(std::hypot(run.positions(0)[0].x, run.positions(0)[0].z), 1.2);
}

TEST(Garments, RefusalsNameTheRemedy) {
  const auto refusal = [](const char* wearer) {
    return refusal_of([&] { SceneRun(sleeve_scene(0.995, 1, wearer)); });
  };
  EXPECT_THAT(refusal("position = [0.5, 0, 0]"), testing::HasSubstr("with wearer = \"post\""));
  EXPECT_THAT(refusal_of([] { SceneRun(sleeve_scene(0.1)); }), testing::HasSubstr("cannot be let out"));
  EXPECT_THAT(refusal("wearer = 'pots'"), testing::HasSubstr("no body is called that"));
  EXPECT_THAT(refusal("wearer = 'sleeve'"), testing::HasSubstr("name a solid or a collider"));
}

TEST(Garments, OtherPeoplesFitAnotherFigureAndDrapeOnIt) {
  for (const auto& [file, placing] :
       {std::pair{"skirt2011.obj", ""}, {"tshirt1000-tri.obj", "scale = 0.06\nposition = [0, 0.8, 0]"}}) {
    const std::filesystem::path figure = data_path("meshes/human_man.obj");
    const std::filesystem::path garment = data_path("meshes") / file;
    if (!exists(figure) || !exists(garment)) GTEST_SKIP() << garment << " or its figure is absent";
    SceneRun run(fmt::format(
        "iterations = 10\ncoarse = false\n[[body]]\nkind = 'cloth'\nmesh = {:?}\nwearer = 'human_man'\n{}\n"
        "[[body]]\nkind = 'collider'\nmesh = {:?}",
        garment.string(), placing, figure.string()));
    run.step(4);
    EXPECT_LT(run.model().bodies[0].let_out, 0.12) << file;
  }
}

}  // namespace
}  // namespace pliant::test
