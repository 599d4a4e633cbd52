#include <gtest/gtest.h>

#include "engine/scene/load_scene.hpp"

namespace pliant {
namespace {

constexpr std::string_view every_key = R"(
summary = "All keys"
solver = "pncg"
time_step = 0.02
substeps = 3
frames = 7
gravity = [1, -2, 3.5]
iterations = 1e3
tolerance = 0
coarse = false
beta = "hager-zhang"
capped_steps = true
detail = 0.5
quasistatic = false
residual_forwarding = 0.0
contact = { enabled = false, dhat = 0.004, kappa = 12, friction = 0.7 }
ground = { height = -1 }

[[body]]
name = "cow"
box = { size = [1, 2, 3], cells = [4, 5, 6] }
tets = 500
scale = [1, 2, 3]
rotate = [0, 90, 0]
position = [0, 1, 0]
velocity = [2, 0, 0]
damping = 0.01
material = { model = "arap", young = 2e6, poisson = 0.3, density = 500 }

[[body.handle]]
name = "top"
region = { min = [-1, 1.4, -1], max = [1, 2, 1] }
axes = "xz"
keys = [{ time = 0 }, { time = 2, move = [0, 0.5, 0], turn = [0, 720, 0] }]

[[body]]
kind = "collider"
sphere = { radius = 2 }
scale = 3
[[body.handle]]
)";

TEST(ReadScene, ReadsEverySetting) {
  const SceneDescription scene = parse_scene(every_key, "some/where.toml");
  EXPECT_EQ(scene.name, "where");
  EXPECT_EQ(scene.summary, "All keys");
  EXPECT_EQ(scene.frames, 7);
  EXPECT_EQ(scene.detail, 0.5);
  EXPECT_EQ(scene.ground_height, -1);

  const Settings& settings = scene.settings;
  EXPECT_EQ(settings.time_step, 0.02);
  EXPECT_EQ(settings.substeps, 3);
  EXPECT_EQ(settings.gravity, glm::dvec3(1, -2, 3.5));
  EXPECT_EQ(settings.iterations, 1000);
  EXPECT_EQ(settings.tolerance, 0);
  EXPECT_FALSE(settings.coarse);
  EXPECT_EQ(settings.beta, BetaFormula::hager_zhang);
  EXPECT_TRUE(settings.capped_steps);
  EXPECT_FALSE(settings.contact.enabled);
  EXPECT_EQ(settings.contact.dhat, 0.004);
  EXPECT_EQ(settings.contact.kappa, 12);
  EXPECT_EQ(settings.contact.friction, 0.7);
}

TEST(ReadScene, ReadsEveryKeyOfABody) {
  const BodyDescription body = parse_scene(every_key, "a.toml").bodies.at(0);
  EXPECT_EQ(body.name, "cow");
  EXPECT_EQ(std::get<BoxShape>(body.shape).size, glm::dvec3(1, 2, 3));
  EXPECT_EQ(std::get<BoxShape>(body.shape).cells, glm::ivec3(4, 5, 6));
  EXPECT_EQ(body.tets, 500);
  EXPECT_EQ(body.scale, glm::dvec3(1, 2, 3));
  EXPECT_EQ(body.rotate, glm::dvec3(0, 90, 0));
  EXPECT_EQ(body.position, glm::dvec3(0, 1, 0));
  EXPECT_EQ(body.velocity, glm::dvec3(2, 0, 0));
  EXPECT_EQ(body.damping, 0.01);
  EXPECT_EQ(body.material.model, MaterialModel::arap);
  EXPECT_EQ(body.material.young, 2e6);
  EXPECT_EQ(body.material.poisson, 0.3);
  EXPECT_EQ(body.material.density, 500);
}

TEST(ReadScene, OtherKeysOverrideASubstance) {
  const std::string text = "body = [{ box = {}, material = { substance = 'silicone', density = 900 } }]";
  const MaterialDescription material = parse_scene(text, "a.toml").bodies.at(0).material;
  EXPECT_EQ(material.young, 1e6);
  EXPECT_EQ(material.poisson, 0.45);
  EXPECT_EQ(material.density, 900);
}

TEST(ReadScene, ReadsAHandleAndDropsItsKeyAtRest) {
  const HandleDescription handle = parse_scene(every_key, "a.toml").bodies.at(0).handles.at(0);
  EXPECT_EQ(handle.name, "top");
  EXPECT_EQ(handle.region.value().min, glm::dvec3(-1, 1.4, -1));
  EXPECT_EQ(handle.region.value().max, glm::dvec3(1, 2, 1));
  EXPECT_EQ(handle.axes, glm::bvec3(true, false, true));
  ASSERT_EQ(handle.keys.size(), 1U);
  EXPECT_EQ(handle.keys[0].time, 2);
  EXPECT_EQ(handle.keys[0].move, glm::dvec3(0, 0.5, 0));
  EXPECT_EQ(handle.keys[0].turn, glm::dvec3(0, 720, 0));
}

TEST(ReadScene, NamesWhatHasNoName) {
  const BodyDescription body = parse_scene(every_key, "a.toml").bodies.at(1);
  EXPECT_EQ(body.name, "body2");
  EXPECT_EQ(body.kind, BodyKind::collider);
  EXPECT_EQ(body.scale, glm::dvec3(3));
  EXPECT_EQ(body.handles.at(0).name, "body2-handle1");
  EXPECT_FALSE(body.handles.at(0).region);
  EXPECT_EQ(body.handles.at(0).axes, glm::bvec3(true));
}

TEST(ReadScene, DefaultsAreThoseOfASceneBuiltInCode) {
  const SceneDescription scene = parse_scene("[[body]]\nbox = {}", "a.toml");
  EXPECT_EQ(scene.frames, SceneDescription().frames);
  EXPECT_EQ(scene.detail, SceneDescription().detail);
  EXPECT_FALSE(scene.ground_height);

  const auto fields = [](const Settings& s) {
    return std::tuple(s.time_step, s.substeps, s.gravity.x, s.gravity.y, s.gravity.z, s.iterations,
                      s.tolerance, s.coarse, s.beta, s.capped_steps, s.contact.enabled, s.contact.dhat,
                      s.contact.kappa, s.contact.friction);
  };
  EXPECT_EQ(fields(scene.settings), fields(Settings()));

  const auto body_fields = [](const BodyDescription& b) {
    return std::tuple(b.kind, b.tets, b.scale, b.rotate, b.position, b.velocity, b.damping, b.material.model,
                      b.material.young, b.material.poisson, b.material.density);
  };
  EXPECT_EQ(body_fields(scene.bodies.at(0)), body_fields(BodyDescription()));
}

TEST(ReadScene, AcceptsAFileSavedOnWindows) {
  const SceneDescription scene = parse_scene(
      "\xEF\xBB\xBF"
      "frames = 4\r\n[[body]]\r\nbox = {}\r\n",
      "a.toml");
  EXPECT_EQ(scene.frames, 4);
}

}  // namespace
}  // namespace pliant
