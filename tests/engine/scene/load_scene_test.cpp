#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

#include "engine/mesh/bounds.hpp"
#include "engine/scene/model.hpp"
#include "tests/engine/scene/scene_errors.hpp"
#include "tests/support/paths.hpp"

namespace pliant {
namespace {

using testing::HasSubstr;

/// A tetrahedron whose edges along the axes are `size` long, well away from the origin and below it.
std::string tetrahedron_obj(double size) {
  return fmt::format(
      "v {0} {0} {0}\nv {1} {0} {0}\nv {0} {1} {0}\nv {0} {0} {1}\n"
      "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
      -5 * size, -4 * size);
}

Bounds placed_bounds(double size, const std::vector<std::string>& overrides = {}) {
  test::TempDir directory;
  const Model model = build_model(load_scene(directory.write("tet.obj", tetrahedron_obj(size)), overrides));
  return bounds_of(model.bodies.at(0).mesh.positions);
}

std::string load_refusal(const std::string& scene) {
  return test::refusal_of([&] { load_scene(scene); });
}

TEST(LoadScene, EveryFileInScenesIsAPresetWithASummary) {
  std::set<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(test::source_dir() / "scenes")) {
    if (entry.path().extension() == ".toml") files.insert(entry.path().stem());
  }
  std::vector<std::string> names;
  for (const Preset& preset : presets()) {
    names.push_back(preset.name);
    EXPECT_NE(preset.summary, "") << preset.name;
    EXPECT_EQ(load_scene(preset.name, {"frames=3"}).frames, 3);
  }
  EXPECT_THAT(names, testing::ElementsAreArray(files));
  EXPECT_THAT(names, testing::Contains("drag"));
}

TEST(LoadScene, AMeshFileKeepsTheStiffnessOfItsSubstance) {
  test::TempDir directory;
  const auto path = directory.write("tet.obj", tetrahedron_obj(1));
  EXPECT_EQ(load_scene(path, {"body.tet.material.substance=jelly"}).bodies[0].material.young, 1e4);
}

TEST(LoadScene, FindsMeshesBesideTheSceneFile) {
  test::TempDir directory;
  const auto mesh = directory.write("set/parts/tet.obj", tetrahedron_obj(1));
  const SceneDescription scene =
      load_scene(directory.write("set/A.TOML", "[[body]]\nmesh = 'parts/tet.obj'"));
  EXPECT_EQ(scene.bodies.at(0).name, "tet");
  EXPECT_EQ(std::get<MeshFile>(scene.bodies.at(0).shape).path, mesh);
}

TEST(LoadScene, SaysWhyThereIsNoScene) {
  const test::TempDir directory;
  EXPECT_THAT(load_refusal("drga"), HasSubstr("did you mean \"drag\"?"));
  EXPECT_THAT(load_refusal(directory.path() / "gone.toml"), HasSubstr("gone.toml: there is no such file"));
  EXPECT_THAT(load_refusal(directory.path() / "gone.obj"), HasSubstr("gone.obj: there is no such file"));
  EXPECT_THAT(load_refusal(directory.path()), HasSubstr("this is a directory"));
}

TEST(MeshScene, KeepsAPlausibleSizeAndHangsAboveTheOrigin) {
  const Bounds bounds = placed_bounds(2);
  EXPECT_NEAR(bounds.min.y, 0.4, 1e-12);
  EXPECT_NEAR(bounds.max.y, 2.4, 1e-12);
  EXPECT_NEAR(bounds.centre().x, 0, 1e-12);
  EXPECT_NEAR(bounds.centre().z, 0, 1e-12);
}

TEST(MeshScene, BringsOtherSizesToOneMetre) {
  for (const double size : {1e-3, 180.0}) {
    const Bounds bounds = placed_bounds(size);
    EXPECT_NEAR(bounds.min.y, 0.2, 1e-12);
    EXPECT_NEAR(bounds.max.y, 1.2, 1e-12);
  }
}

TEST(MeshScene, StaysAboveTheGroundWhateverIsSet) {
  const Bounds bounds =
      placed_bounds(1, {"body.tet.scale=10", "body.tet.rotate=[180,0,0]", "ground.height=3"});
  EXPECT_NEAR(bounds.min.y, 5, 1e-12);
  EXPECT_NEAR(bounds.max.y, 15, 1e-12);
  EXPECT_NEAR(placed_bounds(1, {"body.tet.position=[0,9,0]"}).min.y, 4, 1e-12);
}

}  // namespace
}  // namespace pliant
