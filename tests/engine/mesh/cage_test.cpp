#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "engine/cage/surface_tree.hpp"
#include "engine/fields/fields.hpp"
#include "engine/geometry/triangle_pair.hpp"
#include "engine/import/read_obj.hpp"
#include "engine/mesh/fill/fill_surface.hpp"
#include "engine/mesh/place.hpp"
#include "engine/scene/load_scene.hpp"
#include "tests/engine/mesh/measures.hpp"
#include "tests/engine/mesh/obj_samples.hpp"
#include "tests/support/scene_run.hpp"

namespace pliant::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string without_last_face(const std::string& obj) { return obj.substr(0, obj.rfind('f')); }

std::string box_obj(const glm::dvec3& low, const glm::dvec3& high) {
  return prism_obj({{low.x, low.y}, {high.x, low.y}, {high.x, high.y}, {low.x, high.y}}, low.z, high.z);
}

/// Checks all that holds for any cage.
BodyMesh cage_of(const std::string& obj, int tets) {
  BodyMesh mesh = solid_from_obj(obj, tets);
  EXPECT_FALSE(mesh.embedded.points.empty());
  EXPECT_NEAR(static_cast<double>(mesh.tets.size()), tets, 0.3 * tets);
  EXPECT_EQ(self_intersection(mesh), std::nullopt);
  EXPECT_GT(least_dihedral_angle(mesh), 5);

  // The file's vertices come back where they were, and follow any affine motion.
  const std::vector<glm::dvec3> written = read_obj(TempDir().write("a.obj", obj)).positions;
  const glm::dmat3 motion = 2.0 * rotation_matrix({10, 50, 90});
  std::vector<glm::dvec3> moved = mesh.positions;
  for (glm::dvec3& point : moved) point = motion * point;
  const std::vector<glm::dvec3> carried = output_positions(mesh, moved);
  EXPECT_EQ(carried.size(), written.size());
  for (std::size_t vertex = 0; vertex < carried.size(); ++vertex)
    EXPECT_LT(glm::distance(carried[vertex], motion * written[vertex]), 1e-9 * bounds_of(written).diagonal());
  for (const auto& [tet, weights] : mesh.embedded.points)
    EXPECT_GT(std::min({weights.x, weights.y, weights.z, weights.w}), -2);
  return mesh;
}

TEST(SurfaceTree, AgreesWithClosedFormsAndBruteForce) {
  const BodyMesh ball = collider_mesh(SphereShape{1}, 4000, 1);
  const SurfaceTree tree(ball.positions, ball.triangles);
  std::mt19937 random(1);
  std::uniform_real_distribution<double> coordinate(-2, 2);
  for (int sample = 0; sample < 200; ++sample) {
    const glm::dvec3 point(coordinate(random), coordinate(random), coordinate(random));
    double least = 10;
    for (const glm::ivec3& triangle : ball.triangles)
      least = std::min(least, distance_to(corners_of(ball.positions, triangle), point));
    EXPECT_NEAR(glm::distance(tree.nearest(point).point, point), least, 1e-12);
    if (least > 0.05) {
      EXPECT_NEAR(tree.winding(point), glm::length(point) < 1 ? 1 : 0, 0.05);
    }
  }
  const BodyMesh tub = collider_from_obj(without_last_face(cube_obj()));
  EXPECT_NEAR(SurfaceTree(tub.positions, tub.triangles).winding(glm::dvec3(0.5)), 5.0 / 6, 1e-12);
}

TEST(SurfaceTree, CountsEveryLayerWhicheverWayItFaces) {
  constexpr int layers = 2000;
  const BodyMesh cube = collider_from_obj(cube_obj());
  std::mt19937 random(1);
  std::uniform_real_distribution<double> coordinate(0.3, 0.7);
  for (const int sign : {1, -1}) {
    std::vector<glm::ivec3> triangles;
    for (const glm::ivec3& t : cube.triangles)
      triangles.insert(triangles.end(), layers, sign > 0 ? t : glm::ivec3(t.z, t.y, t.x));
    const SurfaceTree tree(cube.positions, triangles);
    EXPECT_NEAR(tree.winding(glm::dvec3(0.5)), sign * layers, 1e-6);
    for (int sample = 0; sample < 20; ++sample)
      EXPECT_NEAR(tree.winding({coordinate(random), coordinate(random), coordinate(random)}), sign * layers,
                  1e-6);
  }
}

TEST(Cage, AnOpenBoxIsFilledToItsRimAtAnySizeAndWhicheverWayItFaces) {
  const std::string inside_out = without_last_face(prism_obj({{0, 0}, {0, 1}, {1, 1}, {1, 0}}, 0, 1));
  for (const auto& [obj, volume] : {std::pair{without_last_face(cube_obj()), 1.0},
                                    {inside_out, 1},
                                    {without_last_face(cube_obj(0, 1e-5)), 1e-15},
                                    {without_last_face(cube_obj(1e4, 1e4 + 2)), 8}}) {
    const BodyMesh mesh = cage_of(obj, 4000);
    EXPECT_NEAR(tet_volume(mesh) / volume, 1, 0.1);
    EXPECT_THAT(mesh.notes, ElementsAre(HasSubstr("open along 4 edges")));
  }
}

TEST(Cage, OverlappingBoxesBecomeTheirUnion) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> share(0, 1);
  const auto vector = [&] { return glm::dvec3{share(random), share(random), share(random)}; };
  for (int trial = 0; trial < 4; ++trial) {
    std::vector<Region> boxes(3);
    std::string obj;
    for (Region& box : boxes) {
      box = {0.4 * vector(), 1.0 - 0.4 * vector()};
      obj += box_obj(box.min, box.max);
    }
    constexpr int samples = 20'000;
    double volume = 0;
    for (int sample = 0; sample < samples; ++sample) {
      const glm::dvec3 point = vector();
      volume += std::ranges::any_of(boxes, [&](const Region& box) { return box.holds(point, 0); })
                    ? 1.0 / samples
                    : 0;
    }
    EXPECT_NEAR(tet_volume(cage_of(obj, 5000)) / volume, 1, 0.1);
  }
}

TEST(Cage, ACavityStaysEmptyAndAWallWithinDoesNoHarm) {
  const BodyMesh hollow = cage_of(cube_obj(0, 5) + cube_obj(1.2, 3.8) + cube_obj(4.5, 6), 8000);
  EXPECT_NEAR(tet_volume(hollow) / (125 - 2.6 * 2.6 * 2.6 + 1.5 * 1.5 * 1.5 - 0.125), 1, 0.05);
  EXPECT_NEAR(tet_volume(cage_of(without_last_face(cube_obj(0, 5)) + cube_obj(1, 3.5), 8000)) /
                  (125 - 2.5 * 2.5 * 2.5),
              1, 0.07);
  const BodyMesh walled = cage_of(cube_obj() + box_obj({1, 0, 0}, {2, 1, 1}), 3000);
  EXPECT_NEAR(tet_volume(walled), 2, 0.2);
  EXPECT_THAT(walled.notes, testing::Contains(HasSubstr("branches")));
}

TEST(Cage, AFinAndAWireThinnerThanAnyTetAreKeptAndStayJoined) {
  const std::string fin = "v 0.5 0.5 0.5\nv 0.4 2 0.1\nv 0.6 2 0.9\nf -3 -2 -1\n";
  const BodyMesh mesh = cage_of(cube_obj() + fin + box_obj({0.5, 0.5, 0.5}, {3, 0.501, 0.501}), 6000);
  EXPECT_GT(bounds_of(mesh.positions).max.x, 2.95);
  EXPECT_GT(bounds_of(mesh.positions).max.y, 1.95);
  EXPECT_EQ(euler_characteristic(mesh), 2);
  EXPECT_LT(tet_volume(mesh), 1.3);
}

TEST(Cage, AFaceThatRunsRoundManyTimesAddsNothing) {
  std::string face = "f";
  for (int round = 0; round < 50; ++round) face += " 5 6 7 8";
  EXPECT_NEAR(tet_volume(solid_from_obj(without_last_face(cube_obj()) + face, 4000)), 1, 0.1);
}

TEST(Cage, ASurfaceThatStandsOnTheGroundStartsThereAndStaysAbove) {
  TempDir folder;
  folder.write("tub.obj", without_last_face(cube_obj()));
  SceneRun run(parse_scene(
      "[ground]\n[[body]]\nmesh = 'tub.obj'\ntets = 1000\nrotate = [0, 20, 0]\nmaterial.young = 1e6",
      folder.path() / "a.toml"));
  run.step(20);
  const double bottom = bounds_of(output_positions(run.model().bodies[0].mesh, run.positions(0))).min.y;
  EXPECT_GT(bottom, 0);
  EXPECT_LT(bottom, 0.1);
}

TEST(Cage, APlateThatTetGenWouldOverfillGetsTheTetsAskedFor) {
  EXPECT_THAT(cage_of(box_obj({0, 0, 0}, {1, 1, 0.01}), 2000).notes,
              ElementsAre(HasSubstr("would take"), HasSubstr("bend too stiffly")));
}

TEST(Cage, TetGenGivesUpOnAPlateLongBeforeItIsFull) {
  const BodyMesh plate = collider_from_obj(box_obj({0, 0, 0}, {1, 1, 0.002}));
  EXPECT_LT(fill_surface(plate, 4000, 5000, {}).value().tets.size(), 25'000U);  // Of 860,000.
}

double mass_of(const std::string& obj) {
  TempDir folder;
  folder.write("a.obj", obj);
  const Model model =
      build_model(parse_scene("[[body]]\nmesh = 'a.obj'\ntets = 2000", folder.path() / "a.toml"));
  EXPECT_FALSE(model.bodies[0].mesh.embedded.points.empty());
  return model.bodies[0].mass;
}

TEST(Cage, AClosedSurfaceWeighsWhatItHolds) {
  const std::string plate = box_obj({0, 0, 0}, {1, 1, 0.002});
  EXPECT_NEAR(mass_of(plate), 2, 1e-9);
  EXPECT_NEAR(mass_of(plate), 2, 1e-9) << "from the cache";
  EXPECT_NEAR(mass_of(cube_obj() + cube_obj(0.002, 0.998)), 1000 * (1 - std::pow(0.996, 3)), 1e-9);
}

TEST(Cage, PartsThatOverlapAreWeighedOnce) {
  EXPECT_NEAR(mass_of(cube_obj() + cube_obj(0.1, 1.1)), 2000 - 729, 10);
  EXPECT_NEAR(mass_of(box_obj({0, 0, 0}, {1, 1, 0.01}) + box_obj({0.1, 0.1, 0.005}, {1.1, 1.1, 0.015})),
              20 - 4.05, 0.4);
}

TEST(Cage, AThinPlateHangsWithItsOwnWeightStretchAndStress) {
  TempDir folder;
  folder.write("a.obj", box_obj({0, 0, 0}, {0.5, 1, 0.002}));
  SceneRun run(parse_scene(R"(
    solver = "pbng"
    iterations = 2000
    [[body]]
    mesh = "a.obj"
    tets = 2000
    material = { young = 1e6, poisson = 0 }
    handle = [{ region = { min = [-1, 0.99, -1], max = [1, 2, 1] } }])",
                           folder.path() / "a.toml"));
  constexpr double weight_by_volume = 1000 * 9.81;
  EXPECT_NEAR(run.step(3).handles[0].force.y, weight_by_volume * 0.001, 0.1);
  const BodyMesh& mesh = run.model().bodies[0].mesh;
  const std::vector<glm::dvec3> now = run.positions(0);
  const double sag = -bounds_of(output_positions(mesh, now)).min.y;
  EXPECT_NEAR(sag / (weight_by_volume / 2e6), 1, 0.15);

  const std::vector<float> stresses = vertex_stresses(run.model(), now);
  const auto halfway = std::ranges::min_element(mesh.positions, {}, [](const glm::dvec3& point) {
    return glm::distance(point, {0.25, 0.5, 0});
  });
  EXPECT_NEAR(stresses[halfway - mesh.positions.begin()] / (weight_by_volume / 2), 1, 0.2);
}

}  // namespace
}  // namespace pliant::test
