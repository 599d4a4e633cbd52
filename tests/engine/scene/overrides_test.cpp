#include <gmock/gmock.h>

#include "engine/scene/write_scene.hpp"
#include "tests/engine/scene/scene_errors.hpp"

namespace pliant {
namespace {

using testing::HasSubstr;

constexpr std::string_view herd = R"(
frames = 5
[[body]]
name = "cow"
box = {}
material = { density = 500 }
handle = [{ name = "top" }]
[[body]]
name = "cow.v2"
box = {}
[[body]]
box = {}
)";

SceneDescription herd_with(const std::vector<std::string>& overrides) {
  return parse_scene(herd, "a.toml", overrides);
}

TEST(Overrides, ChangeOneKeyOfOneBody) {
  const SceneDescription scene = herd_with({"body.cow.material.young=1e6"});
  EXPECT_EQ(scene.bodies[0].material.young, 1e6);
  EXPECT_EQ(scene.bodies[0].material.density, 500);
  EXPECT_EQ(scene.bodies[1].material.young, 1e5);
}

TEST(Overrides, ThatNameAMaterialReplaceTheScenesNumbersButNoOtherOverride) {
  EXPECT_EQ(herd_with({"body.cow.material.substance=rubber"}).bodies[0].material.density, 1200);
  const std::string foam = "body.cow.material.substance=foam";
  const std::string light = "body.cow.material.density=7";
  for (const std::vector<std::string>& both : {std::vector{foam, light}, std::vector{light, foam}})
    EXPECT_EQ(herd_with(both).bodies[0].material,
              (MaterialDescription{.young = 3e4, .poisson = 0.2, .density = 7}));

  // Saved scenes and replays have every number written out.
  const std::string sheet = "body = [{ name = 'a', kind = 'cloth', sheet = {}, material.fabric = 'denim' }]";
  const std::string saved = scene_text(parse_scene(sheet, "a.toml"), {});
  for (const std::string change : {"body.a.material.fabric=rubber", "body.a.material.stretch=100"})
    EXPECT_EQ(parse_scene(saved, "a.toml", {change}).bodies, parse_scene(sheet, "a.toml", {change}).bodies);
}

TEST(Overrides, GiveWhatTheyAddItsDefaultName) {
  EXPECT_EQ(herd_with({"body.body3.handle=[{}]"}).bodies[2].handles.at(0).name, "body3-handle1");
  EXPECT_EQ(herd_with({"body=[{box={}}]", "body.body1.scale=2"}).bodies.at(0).scale.x, 2);
}

TEST(Overrides, ReachDottedNamesDefaultNamesAndHandles) {
  const SceneDescription scene =
      herd_with({"body.cow.v2.scale=2", "body.body3.scale=3", "body.cow.handle.top.keys=[{time=4}]"});
  EXPECT_EQ(scene.bodies[0].scale.x, 1);
  EXPECT_EQ(scene.bodies[1].scale.x, 2);
  EXPECT_EQ(scene.bodies[2].scale.x, 3);
  EXPECT_EQ(scene.bodies[0].handles[0].keys.at(0).time, 4);
}

TEST(Overrides, CreateTablesAndApplyInOrder) {
  const SceneDescription scene =
      herd_with({"ground.height=-2", "contact.dhat=0.1", "contact.friction=1", "contact.dhat=auto"});
  EXPECT_EQ(scene.ground_height, -2);
  EXPECT_EQ(scene.settings.contact.friction, 1);
  EXPECT_FALSE(scene.settings.contact.dhat);
}

TEST(Overrides, TakeValuesAsAShellLeavesThem) {
  const SceneDescription scene =
      herd_with({"body.cow.material.model=arap", "time_step=.5", " gravity = [0, 0, 1]", "summary=it's a=b"});
  EXPECT_EQ(scene.bodies[0].material.model, MaterialModel::arap);
  EXPECT_EQ(scene.settings.time_step, 0.5);
  EXPECT_EQ(scene.settings.gravity, glm::dvec3(0, 0, 1));
  EXPECT_EQ(scene.summary, "it's a=b");
}

TEST(Overrides, AreBlamedForTheirOwnFaults) {
  const std::pair<std::string, std::string> faults[] = {
      {"frames", "write KEY=VALUE"},
      {"frames=-1", "frames must be a whole number"},
      {"frams=1", "did you mean \"frames\"?"},
      {"=1", "not a dotted key"},
      {"frames.x=1", "no parts to set"},
      {"body.cw.scale=2", "no body is called \"cw\"; did you mean \"cow\"?"},
      {"body.cow=2", "add the key to set"},
      {"body.cow.handle.tip.axes=y", "no handle is called \"tip\""},
      {"contact.frction=1", "unknown key contact.frction"},
      {"solver=cloth", "one of \"pncg\""}};
  for (const auto& [assignment, cause] : faults) {
    EXPECT_THAT(test::refusal(herd, {assignment}),
                testing::AllOf(testing::StartsWith("--set " + assignment + ": "), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace pliant
