#include "engine/scene/load_scene.hpp"
#include "tests/engine/pbng/scenes.hpp"
#include "tests/support/overlap_depth.hpp"
#include "tests/support/paths.hpp"

namespace pliant::test {
namespace {

constexpr const char* two_cubes = R"(
gravity = [0, 0, 0]
[[body]]
name = "a"
box = { cells = [6, 6, 6] }
[[body]]
name = "b"
box = { cells = [6, 6, 6] }
position = [0.7, 0, 0]
)";

/// In edges of the body that each is in.
double deepest_overlap(const SceneRun& run) {
  return deepest_vertex(run.model(), run.simulation.positions());
}

TEST(WeakContact, AStackDroppedFromAHeightRestsWithItsWeight) {
  SceneRun run = pbng_run(R"(
ground = {}
body = [{ box = { cells = [5, 5, 5] }, position = [0, 1, 0], material = { young = 1e6 } },
        { box = { cells = [4, 4, 4] }, position = [0, 5, 0], material = { young = 1e6 } }]
)");
  const StepReport& report = settle(run);
  EXPECT_NEAR(report.ground_force.y, 2 * 9810, 0.01 * 9810);
  EXPECT_NEAR(report.contact_forces[1].y, 9810, 0.01 * 9810);
  EXPECT_LT(*report.min_gap, 0);
  // Each part is shortened by the weight above it: ρ·g·H²/2E in all.
  EXPECT_NEAR(extent(run, 1).max.y, 2 - 9810 * 2 / 1e6, 0.004);
  EXPECT_LT(glm::length(run.centre_of_mass(1) * glm::dvec3(1, 0, 1)), 0.02);
}

TEST(WeakContact, AnOverlappingStartIsPushedApart) {
  for (const char* place : {"[0.7, 0, 0]", "[0.6, 0.23, 0.11]", "[0.5, 0.5, 0.5]", "[0.5012, 0.5, 0.4996]",
                            "[0.05, 0, 0]", "[0, 0, 0]"}) {
    SceneRun run = pbng_run(two_cubes, {std::string("body.b.position=") + place});
    EXPECT_LT(settle(run).elastic_energy, 1) << place;
    EXPECT_LT(deepest_overlap(run), 0.01) << place;
    EXPECT_GT(glm::distance(run.centre_of_mass(0), run.centre_of_mass(1)), 0.99) << place;
  }
}

TEST(WeakContact, WithInertiaAnOverlappingStartThrowsNothing) {
  SceneRun run = pbng_run(two_cubes, {"quasistatic=false", "body.b.material.density=3000"});
  EXPECT_LT(deepest_overlap(run), 0.01);
  EXPECT_LT(run.step(10).kinetic_energy, 1e-3);
  EXPECT_NEAR(run.centre_of_mass(0).x + 3 * run.centre_of_mass(1).x, 3 * 0.7, 1e-3);
}

TEST(WeakContact, AStartInsideAColliderOrTheGroundIsPushedOut) {
  const std::string ball =
      "[[body]]\nsphere = {}\ntets = 1200\nposition = [0, 0.3, 0]\nmaterial = { young = 1e6 }\n";
  for (const std::string& scene :
       {"ground = {}\n" + ball, ball + "[[body]]\nkind = 'collider'\nbox = { size = [4, 2, 4], cells = [1, "
                                       "1, 1] }\nposition = [0, -1, 0]"}) {
    SceneRun run = pbng_run(scene);
    EXPECT_NEAR(settle(run).contact_forces[0].y, 9.81 * run.model().bodies[0].mass, 50);
    EXPECT_NEAR(extent(run).min.y, 0, 0.01);
  }
}

TEST(WeakContact, AMeshThatOverlapsItselfAtRestIsPushedApart) {
  const Model cubes = build_model(parse_scene(two_cubes, "test"));
  std::string nodes = fmt::format("{} 3 0 0\n", cubes.vertex_count);
  std::string elements = fmt::format("{} 4 0\n", 2 * cubes.bodies[0].mesh.tets.size());
  int node = 0;
  int element = 0;
  for (const Body& body : cubes.bodies) {
    for (const glm::dvec3& p : body.mesh.positions)
      nodes += fmt::format("{} {} {} {}\n", node++, p.x, p.y, p.z);
    for (const glm::ivec4& own : body.mesh.tets) {
      const glm::ivec4 t = own + body.first_vertex;
      elements += fmt::format("{} {} {} {} {}\n", element++, t.x, t.y, t.z, t.w);
    }
  }
  TempDir directory;
  directory.write("both.ele", elements);
  SceneRun run = pbng_run(fmt::format("gravity = [0, 0, 0]\nbody = [{{ mesh = '{}' }}]",
                                      directory.write("both.node", nodes).string()));
  settle(run);
  EXPECT_LT(deepest_vertex(cubes, run.simulation.positions()), 0.01);
}

TEST(WeakContact, ALetterClosesOnItselfWithoutPassingThrough) {
  const auto pinch = [](const std::string& contact) {
    SceneRun run = pbng_run(R"(
gravity = [0, 0, 0]
[[body]]
letter_e = {}
tets = 2000
handle = [{ region = { min = [0.2, 0.59, -1], max = [1, 1, 1] }, keys = [{ time = 0.2, move = [0, -0.3, 0] }] },
          { region = { min = [0.2, -1, -1], max = [1, -0.59, 1] }, keys = [{ time = 0.2, move = [0, 0.3, 0] }] }]
)",
                            {contact});
    run.step(20);
    settle(run);
    return deepest_overlap(run);
  };
  EXPECT_GT(pinch("contact.enabled=false"), 0.15);  // Its own neighbours are never much further.
  EXPECT_LT(pinch("contact.enabled=true"), 0.03);
}

TEST(WeakContact, AFastCubeDoesNotPassAThinPlate) {
  for (const char* kind : {"collider", "solid"}) {
    SceneRun run = pbng_run(fmt::format(R"(
quasistatic = false
body = [{{ box = {{ size = [0.1, 0.1, 0.1], cells = [3, 3, 3] }}, position = [0, 0.3, 0], velocity = [0, -30, 0], material = {{ young = 1e7 }} }},
        {{ kind = "{}", box = {{ size = [1, 0.005, 1], cells = [3, 1, 3] }}, handle = [{{}}] }}]
)",
                                        kind));
    run.step(10);
    EXPECT_GT(extent(run).min.y, 0) << kind;
  }
}

TEST(WeakContact, AClosedColliderCanContainASolid) {
  SceneRun run = pbng_run(R"(
gravity = [3, -9, 2]
contact.friction = 0
body = [{ sphere = { radius = 0.3 }, tets = 600, material = { young = 1e6 } }, { kind = "collider", box = { size = [2, 2, 2], cells = [1, 1, 1] } }]
)");
  const StepReport& report = settle(run, 20);
  EXPECT_LT(glm::distance(run.centre_of_mass(), {0.7, -0.7, 0.7}), 0.06);
  EXPECT_LT(glm::length(report.contact_forces[0] / run.model().bodies[0].mass + glm::dvec3(3, -9, 2)), 0.1);
}

TEST(WeakContact, FrictionHoldsOrYieldsAsCoulombSays) {
  const auto slope = [](double friction) {
    SceneRun run = pbng_run(
        "quasistatic = false\nground = {}\ngravity = [3.355, -9.218, 0]\nbody = [{ box = { size = [1, 0.3, "
        "1], cells = [4, 2, 4] }, position = [0, 0.15, 0], material = { young = 1e7 } }]",
        {fmt::format("contact.friction={}", friction)});
    run.step(50);
    const double before = run.momentum().x;
    run.step(50);
    return (run.momentum().x - before) / run.model().bodies[0].mass / 0.5;
  };
  EXPECT_NEAR(slope(0.4), 0, 0.01);
  EXPECT_NEAR(slope(0.3), 3.355 - 0.3 * 9.218, 0.03);
}

/// A 20 cm cube of 8 kg, from a height of 0 up.
std::string block(const std::string& name, double young, double height = 0) {
  return fmt::format(
      "[[body]]\nname = '{}'\nbox = {{ size = [0.2, 0.2, 0.2], cells = [4, 4, 4] }}\nmaterial = {{ young = "
      "{} }}\nposition = [0, {}, 0]\n",
      name, young, height + 0.1);
}

TEST(WeakContact, StiffBodiesLandAndRestWithTheirWeight) {
  for (const std::string& bodies :
       {block("a", 1e8, 3.5), block("a", 2e9, 0.05), block("a", 1e5) + block("b", 1e9, 0.2)}) {
    SceneRun run = pbng_run("ground = {}\n" + bodies);
    EXPECT_NEAR(settle(run, 4).ground_force.y / static_cast<double>(run.model().bodies.size()), 78.48, 0.8);
    EXPECT_NEAR(extent(run).min.y, 0, 1e-3);
  }
}

TEST(WeakContact, APressReadsItsForceAtSmallStrainsUnderGravity) {
  for (const double strain : {3e-4, 1e-2}) {
    SceneRun run =
        pbng_run(fmt::format("ground = {{}}\ncontact.friction = 0\n{}[[body]]\nkind = 'collider'\nbox = {{ "
                             "size = [1, 0.1, 1], cells = [1, 1, 1] }}\nposition = [0, 0.25, 0]\nhandle = "
                             "[{{ keys = [{{ time = 0.05, move = [0, {}, 0] }}] }}]",
                             block("a", 1e8), -0.2 * strain));
    run.step(5);
    // The contacts' give costs a tenth, across four cells.
    EXPECT_NEAR(-settle(run).handles[0].force.y / (1e8 * strain * 0.04 - 78.48 / 2), 0.92, 0.04) << strain;
  }
}

TEST(WeakContact, AStiffPlankPastItsTippingAngleFallsFlat) {
  SceneRun run = pbng_run(
      "ground = {}\nbody = [{ box = { size = [0.02, 1, 0.2], cells = [1, 10, 2] }, rotate = [0, 0, 5], "
      "position = [0, 0.6, 0], material = { young = 1e8 } }]");
  settle(run, 40);
  EXPECT_NEAR(extent(run).max.y, 0.02, 1e-3);
}

TEST(WeakContact, ABodyThatStartsALittleThroughAnOpenSheetRestsOnIt) {
  TempDir directory;
  const std::filesystem::path sheet =
      directory.write("sheet.obj", "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 1 2 3 4\n");
  SceneRun run = pbng_run(block("a", 1e5, -0.002) +
                          fmt::format("[[body]]\nkind = 'collider'\nmesh = '{}'", sheet.string()));
  settle(run);
  EXPECT_NEAR(extent(run).min.y, 0, 1e-3);
}

TEST(WeakContact, SweepsAloneComeToRestToo) {
  for (const std::string method : {"acceleration=sor", "acceleration=chebyshev"}) {
    SceneRun run = pbng_run("ground = {}\ncoarse = false\n" + block("a", 1e5), {method});
    EXPECT_NEAR(run.step(10).ground_force.y, 78.48, 0.8) << method;
  }
}

TEST(WeakContact, AnEquilibriumSlipsOnlyWhereFrictionGivesWay) {
  SceneRun slope =
      pbng_run("ground = {}\ngravity = [3.355, -9.218, 0]\ncontact.friction = 0.5\n" + block("a", 1e6));
  settle(slope);
  EXPECT_LT(slope.centre_of_mass().x, 1e-3);

  const std::string collider = "[[body]]\nkind = 'collider'\n";
  SceneRun carried =
      pbng_run(block("a", 1e6) + collider +
               "box = { size = [1, 0.1, 1], cells = [1, 1, 1] }\nposition = [0, -0.05, 0]\nhandle = [{ keys "
               "= [{ time = 0.05 }, { time = 0.15, move = [0.3, -0.1, 0] }] }]");
  carried.step(20);
  EXPECT_NEAR(carried.centre_of_mass().x, 0.3, 1e-3);

  SceneRun pushed = pbng_run("ground = {}\n" + block("a", 1e6) + collider +
                             "box = { size = [0.02, 0.08, 0.4], cells = [1, 1, 1] }\nposition = [-0.111, "
                             "0.05, 0]\nhandle = [{ keys = [{ time = 0.2, move = [0.2, 0, 0] }] }]");
  ASSERT_TRUE(pushed.step(10).converged);
  for (const StepReport& report : pushed.reports) {
    if (!report.converged) continue;
    EXPECT_NEAR(report.handles[0].force.x, 0.3 * report.ground_force.y, 0.5) << report.time;
  }
}

TEST(WeakContact, SoftFingersLiftAStiffBlock) {
  const auto finger = [](double side) {
    return fmt::format(R"(
[[body]]
box = {{ size = [0.08, 0.16, 0.16], cells = [3, 5, 5] }}
position = [{0}, 0.11, 0]
material = {{ young = 2e5 }}
handle = [{{ region = {{ min = [{1}, -1, -1], max = [{1}, 1, 1] }}, keys = [{{ time = 0.1, move = [{2}, 0, 0] }}, {{ time = 0.2, move = [{2}, 0.2, 0] }}] }}]
)",
                       0.145 * side, 0.185 * side, -0.015 * side);
  };
  SceneRun run = pbng_run("ground = {}\ncontact.friction = 0.8\n" + block("a", 2e9) + finger(1) + finger(-1));
  const StepReport& report = run.step(25);
  EXPECT_NEAR(extent(run).min.y, 0.2, 0.005);
  EXPECT_NEAR(report.contact_forces[0].y, 78.48, 0.8);
}

TEST(WeakContact, TheArmsMusclesOverlapByLessThanATenthOfAnEdge) {
  SceneRun run(load_scene("arm"));
  int touching = 0;
  for (int frame = 1; frame <= 100; ++frame) {
    const StepReport& report = run.step();
    if (!report.converged || frame % 4 != 0) continue;
    EXPECT_LT(deepest_overlap(run), 0.1) << "frame " << frame;
    touching += frame > 70 && report.contacts > 10 ? 1 : 0;
  }
  EXPECT_GE(touching, 3);

  SceneRun ghost(load_scene("arm", {"contact.enabled=false", "time_step=0.2"}));
  ghost.step(10);
  EXPECT_GT(deepest_overlap(ghost), 0.5);
}

}  // namespace
}  // namespace pliant::test
