#include <fmt/format.h>
#include <gmock/gmock.h>

#include <boost/algorithm/string/predicate.hpp>
#include <fstream>

#include "engine/error.hpp"
#include "engine/import/read_surface.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/play/checkpoint.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/scene/write_scene.hpp"
#include "tests/engine/rig/arm.hpp"
#include "tests/support/scene_run.hpp"

namespace pliant {
namespace {

using test::Arm;
using test::largest_distance;
using test::SceneRun;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Points = std::vector<glm::dvec3>;

Model model_of(const std::string& text) { return build_model(parse_scene(text, "test.toml")); }

Points bent_arm(double seconds, const glm::dvec3& shift = glm::dvec3(0)) {
  Points points;
  for (int vertex = 0; vertex < 4 * Arm::rings; ++vertex)
    points.push_back(Arm::bent(Arm::rest(vertex), seconds) + shift);
  return points;
}

Points surface(const SceneRun& run) { return output_positions(run.model().bodies[0].mesh, run.positions(0)); }

Points skinned_surface(const Body& body, int clip, double seconds) {
  return output_positions(body.mesh, skinned_positions(body, clip_pose(*body.rig, clip, seconds)));
}

TEST(ReadAssimp, GivesTheBindPoseInTheFilesOrderWithItsUvs) {
  const PolygonMesh mesh = read_surface(Arm().path);
  ASSERT_EQ(mesh.positions.size(), 4 * Arm::rings);
  EXPECT_LT(largest_distance(mesh.positions, bent_arm(0)), 1e-6);
  for (const auto& [vertex, uv] : mesh.faces.corners)
    EXPECT_EQ(mesh.faces.uvs.at(uv), glm::dvec2(Arm::rest(vertex).x, 0.75));
}

TEST(ReadAssimp, TellsABoneFromAMeshOfItsNameButNotFromAnotherBone) {
  const Arm arm;
  const auto call_elbow = [&](int node) {
    nlohmann::json file = nlohmann::json::parse(test::read_text(arm.path));
    file["nodes"][0]["children"] = {3, 1};
    file["nodes"][node]["name"] = "elbow";
    std::ofstream(arm.path) << file;
  };
  call_elbow(3);
  EXPECT_LT(
      largest_distance(skinned_surface(model_of(arm.body("kind = 'collider'")).bodies[0], 0, 1), bent_arm(1)),
      1e-6);
  call_elbow(1);
  EXPECT_THAT([&] { read_surface(arm.path); }, ThrowsMessage<InputError>(HasSubstr("called 'elbow'")));
}

TEST(ReadAssimp, TakesNoCameraMoveForAClip) {
  const Arm arm;
  nlohmann::json file = nlohmann::json::parse(test::read_text(arm.path));
  file["scenes"][0]["nodes"] = {0, 4};
  file["nodes"][4]["name"] = "camera";
  for (nlohmann::json& channel : file["animations"][0]["channels"]) channel["target"]["node"] = 4;
  std::ofstream(arm.path) << file;
  const Model model = model_of(arm.body("kind = 'collider'"));
  EXPECT_THAT(model.bodies[0].rig->clips, testing::ElementsAre(testing::Field(&Clip::name, "Lift")));
}

TEST(ReadAssimp, RefusesAFileThatWouldLoseFacesOrIsEmpty) {
  const Arm arm;
  const auto refuses = [&](const char* cause) {
    EXPECT_THAT([&] { read_surface(arm.path); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  std::fstream(std::filesystem::path(arm.path).replace_extension("bin")) << 'z';  // The first index.
  refuses("out-of-range indices");
  EXPECT_NO_THROW(read_surface(Arm().path));
  resize_file(arm.path, 0);
  refuses("it is empty");
}

TEST(ReadAssimp, ReadsOrRefusesByNameEveryTestModel) {
  const std::filesystem::path models = "/usr/share/assimp/models";
  if (!exists(models)) GTEST_SKIP() << "assimp-testmodels is not installed";
  int read = 0;
  for (const char* folder : {"glTF2", "FBX"}) {
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(models / folder)) {
      const auto has = [&](const char* extension) { return boost::iends_with(path.string(), extension); };
      if (!is_regular_file(path) || !(has(".gltf") || has(".glb") || has(".fbx"))) continue;
      try {
        read += std::isnormal(bounds_of(read_surface(path).positions).diagonal()) ? 1 : 0;
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), HasSubstr(path.string()));
      }
    }
  }
  EXPECT_GE(read, 35);
}

TEST(Skinning, MatchesTheClosedFormWhereverTheBodyIsPlaced) {
  const Model model =
      model_of(Arm().body("kind = 'collider'\nscale = [1, 2, 3]\nrotate = [0, 90, 0]\nposition = [4, 5, 6]"));
  const Body& body = model.bodies[0];
  EXPECT_LT(largest_distance(skinned_positions(body, body.rig->bind_pose), body.mesh.positions), 1e-12);
  for (const double seconds : {0.0, 0.3, 1.0}) {
    Points expected = bent_arm(seconds);
    for (glm::dvec3& point : expected) point = {4 + 3 * point.z, 5 + 2 * point.y, 6 - point.x};
    EXPECT_LT(largest_distance(skinned_surface(body, 0, seconds), expected), 1e-6) << seconds;
  }
}

TEST(Skinning, ReachesEveryVertexOfAFilledOrAnEnclosingSolid) {
  for (const bool capped : {true, false}) {
    const Model model = model_of(Arm(capped).body("tets = 600"));
    const Body& body = model.bodies[0];
    ASSERT_EQ(body.mesh.embedded.points.empty(), capped);
    Points expected = body.mesh.positions;
    for (glm::dvec3& point : expected) point = Arm::bent(point, 1);
    EXPECT_LT(largest_distance(skinned_positions(body, clip_pose(*body.rig, 0, 1)), expected), 1e-6)
        << capped;
  }
}

TEST(Skinning, TurnsAboutTheJointsOfABodyThatWasLiftedOntoTheGround) {
  const double underside = 1 - Arm::half_width;
  const Model model = model_of(fmt::format("ground.height = {}", underside) + Arm(false).body("tets = 600"));
  const Body& body = model.bodies[0];
  const glm::dvec3 lift = output_positions(body.mesh, body.mesh.positions)[0] - Arm::rest(0);
  ASSERT_GT(lift.y, 1e-3);
  EXPECT_EQ(build_model(model.description, &model).notes(), model.notes());
  Points expected = body.mesh.positions;
  for (glm::dvec3& point : expected) point = Arm::bent(point - lift, 1) + lift;
  EXPECT_LT(largest_distance(skinned_positions(body, clip_pose(*body.rig, 0, 1)), expected), 1e-6);
}

TEST(ClipKeys, RoundTripAndAreChecked) {
  const Arm arm;
  for (const char* clip : {"clip = {}", "clip = { name = 'Lift', speed = 2, loop = false, ease = 0 }"}) {
    const SceneDescription scene = parse_scene(arm.body(clip), "/test.toml");
    EXPECT_TRUE(scene.bodies[0].clip);
    EXPECT_EQ(parse_scene(scene_text(scene, "/"), "/test.toml"), scene);
  }
  EXPECT_TRUE(load_scene(arm.path).bodies[0].clip);
  EXPECT_FALSE(load_scene(arm.path, {"body.arm.clip=false"}).bodies[0].clip);
  for (const auto& [text, problem] : {std::pair(arm.body("clip.name = 'Wave'"), R"(one of "Bend", "Lift")"),
                                      {arm.body("kind = 'cloth'\nclip = {}"), "does not apply to cloth"},
                                      {"body = [{ box = {}, clip = {} }]", "has no clips"}}) {
    const auto build = [&scene = text] { model_of(scene); };
    EXPECT_THAT(build, ThrowsMessage<InputError>(HasSubstr(problem)));
  }
}

TEST(ClipCollider, EasesInLoopsAndMovesWithItsHandle) {
  SceneRun run("time_step = 0.1" + Arm().body("kind = 'collider'\nclip = { speed = 2, ease = 0.4 }\n"
                                              "handle = [{ keys = [{ time = 1, move = [0, 0, 1] }] }]"));
  run.step(2);
  EXPECT_LT(largest_distance(surface(run), bent_arm(0.4 / 2, {0, 0, 0.2})), 1e-6);
  EXPECT_EQ(run.step(6).pose_lag, 0);
  EXPECT_LT(largest_distance(surface(run), bent_arm(0.6, {0, 0, 0.8})), 1e-6);
}

TEST(ClipCollider, LagsBehindWhatItCannotMoveAndCatchesUp) {
  SceneRun run("time_step = 0.05" + Arm().body("kind = 'collider'\nclip = { loop = false, ease = 0 }") + R"(
[[body]]
box = { size = [0.2, 0.2, 0.2], cells = [1, 1, 1] }
position = [0.9, 1.3, 0]
handle = [{ keys = [{ time = 1 }, { time = 1.5, move = [1, 0.5, 0] }] }])");
  const double lag = run.step(20).pose_lag;
  EXPECT_GT(lag, 0.3);
  EXPECT_NEAR(largest_distance(surface(run), bent_arm(1)), lag, 1e-5);
  EXPECT_EQ(run.step(40).pose_lag, 0);
  EXPECT_LT(largest_distance(surface(run), bent_arm(1)), 1e-6);
}

TEST(ClipFlesh, FollowsItsBonesUnderEachSolver) {
  const Arm arm;
  const std::string body =
      arm.body("tets = 600\nclip = { speed = 2, loop = false }\ndamping = 0.01\nmaterial.model = 'arap'");
  for (const char* solver : {"solver = 'pncg'", "solver = 'pbng'", "solver = 'pd-cloth'"}) {
    SceneRun run(solver + body);
    run.step(80);
    EXPECT_LT(largest_distance(surface(run), bent_arm(1)), Arm::half_width) << solver;
  }
}

TEST(SetPose, GivesAnEquilibriumThatForgetsEarlierPoses) {
  const Arm arm;
  const std::string text = "solver = 'pbng'" + arm.body("tets = 600");
  SceneRun fresh(text);
  SceneRun used(text);
  const Rig& rig = *fresh.model().bodies[0].rig;
  used.simulation.set_pose(0, clip_pose(rig, 1, 1));
  used.step();
  for (SceneRun* run : {&fresh, &used}) {
    run->simulation.set_pose(0, clip_pose(rig, 0, 1));
    EXPECT_TRUE(run->step().converged);
  }
  EXPECT_LT(largest_distance(surface(fresh), bent_arm(1)), Arm::half_width);
  EXPECT_LT(largest_distance(surface(fresh), surface(used)), 1e-4);
  used.step(3);
  EXPECT_LT(largest_distance(surface(fresh), surface(used)), 1e-3);

  Pose spoilt = rig.bind_pose;
  spoilt[2].turn *= 0;
  EXPECT_THAT([&] { used.simulation.set_pose(0, spoilt); }, ThrowsMessage<InputError>(HasSubstr("'elbow'")));
  EXPECT_THROW(used.simulation.set_pose(0, Pose(1)), InputError);
}

TEST(Clips, OutlastRewindsCheckpointsAndEdits) {
  const Arm arm;
  const std::string text = arm.body("kind = 'collider'\nclip = { ease = 0.1 }") +
                           arm.body("name = 'flesh'\ntets = 600\nposition = [0, 0, 1]\nclip.name = 'Lift'");
  SceneRun run(text);
  run.step(30);
  const Snapshot snapshot = run.simulation.snapshot();
  SceneRun resumed(text);
  SceneRun skipped(text);
  resumed.simulation.take_bits(run.simulation.bits());
  skipped.simulation.skip_to(30, {run.simulation.positions(), run.simulation.velocities()});
  for (SceneRun* each : {&run, &resumed, &skipped}) each->step();
  const Points next = run.simulation.positions();
  EXPECT_EQ(resumed.simulation.positions(), next);
  EXPECT_LT(largest_distance(skipped.simulation.positions(), next), 1e-4);

  SceneDescription edited = run.model().description;
  edited.bodies[0].clip->name = "Lift";
  run.simulation.apply(ChangeScene{edited});
  EXPECT_NE(scene_digest(run.model()), scene_digest(resumed.model()));
  run.step();
  EXPECT_LT(largest_distance(surface(run), bent_arm(0.31)), 0.01);
  run.step(19);
  EXPECT_LT(largest_distance(surface(run), bent_arm(0, {0, 0.1, 0})), 1e-6);

  run.simulation.set_pose(1, run.model().bodies[1].rig->bind_pose);
  run.simulation.restore(snapshot);
  run.step();
  EXPECT_EQ(run.simulation.positions(), next);
}

class Fox : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists(path_)) GTEST_SKIP() << path_ << " is absent";
  }
  [[nodiscard]] SceneDescription scene(const std::vector<std::string>& overrides) const {
    return load_scene(path_, overrides);
  }

 private:
  std::filesystem::path path_ = test::data_path("meshes/Fox.glb");
};

TEST_F(Fox, FleshStaysNearTheSkinThroughEachClip) {
  for (const std::string solver : {"pncg", "pbng"}) {
    for (const std::string name : {"Survey", "Walk", "Run"}) {
      SceneRun run(scene({"solver=" + solver, "time_step=0.025", "body.Fox.tets=2500",
                          "body.Fox.clip.ease=0.2", "body.Fox.clip.name=" + name}));
      const Body& fox = run.model().bodies[0];
      const int clip = clip_called(*fox.rig, name);
      run.step(8);
      for (int frame = 0; frame < 36; ++frame) {
        const double seconds = std::fmod(run.step().time, fox.rig->clips[clip].duration);
        ASSERT_LT(largest_distance(surface(run), skinned_surface(fox, clip, seconds)), 0.08)
            << solver << ", " << name << ", " << seconds;
      }
    }
  }
}

TEST_F(Fox, WalksUnderAClothWithoutFallingBehind) {
  SceneDescription walk = scene({"solver=pd-cloth", "body.Fox.kind=collider", "body.Fox.clip.name=Walk"});
  walk.bodies.push_back(
      parse_scene("body = [{ sheet = { size = [0.3, 0.3], cells = [12, 12] }, position = [0, 0.5, 0.03] }]",
                  "test.toml")
          .bodies[0]);
  SceneRun run(walk);
  EXPECT_TRUE(is_closed(run.model().bodies[0].mesh));
  const StepReport& last = run.step(100);
  EXPECT_GT(last.contacts, 0);
  EXPECT_GT(run.centre_of_mass(1).y, 0.25);
  const Body& fox = run.model().bodies[0];
  EXPECT_LT(largest_distance(surface(run), skinned_surface(fox, 1, last.time - fox.rig->clips[1].duration)),
            1e-3);
}

}  // namespace
}  // namespace pliant
