#include <gmock/gmock.h>

#include <numbers>

#include "engine/error.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/scene/shape_mesh.hpp"
#include "tests/engine/mesh/measures.hpp"
#include "tests/support/intersection_oracle.hpp"
#include "tests/support/paths.hpp"

namespace pliant::test {
namespace {

Model model_of(const std::string& keys) {
  return build_model(parse_scene("[[body]]\nkind = 'cloth'\n" + keys, "a.toml"));
}

Body cloth_of(const std::string& keys) { return model_of(keys).bodies[0]; }

Body cloth_from_obj(const std::string& text) {
  TempDir directory;
  return cloth_of("mesh = '" + directory.write("a.obj", text).string() + "'");
}

void expect_facing(const BodyMesh& mesh, const glm::dvec3& normal) {
  for (const glm::ivec3& triangle : mesh.triangles)
    EXPECT_NEAR(glm::dot(glm::normalize(area_normal(mesh.positions, triangle)), normal), 1, 1e-12);
}

void expect_warps(const Body& body, const glm::dvec3& direction) {
  ASSERT_EQ(body.warps.size(), body.mesh.triangles.size());
  for (const glm::dvec3& warp : body.warps) EXPECT_LT(glm::distance(warp, direction), 1e-12);
}

TEST(Sheet, FacesUpWithAlternatingDiagonals) {
  const BodyMesh mesh = cloth_mesh(SheetShape{{2, 1}, {8, 4}}, {}, 0.5);
  EXPECT_EQ(mesh.positions.size(), 5U * 3);
  EXPECT_EQ(bounds_of(mesh.positions).min, glm::dvec3(-1, 0, -0.5));
  EXPECT_NEAR(surface_area(mesh), 2, 1e-12);
  expect_facing(mesh, {0, 1, 0});
  double bias = 0;
  for (const glm::ivec3& triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const glm::dvec3 edge = mesh.positions[triangle[corner]] - mesh.positions[triangle[(corner + 1) % 3]];
      bias += edge.x * edge.z;
    }
  }
  EXPECT_EQ(bias, 0);
}

TEST(Sheet, CarriesItsMassAndWarpIntoPlace) {
  const Body body = cloth_of("sheet = {}\nscale = [3, 1, 2]\nrotate = [0, 0, 90]\nmaterial.density = 0.5");
  EXPECT_NEAR(body.mass, 3, 1e-9);
  expect_warps(body, {0, 1, 0});
}

TEST(Sheet, IsRefusedWhenTooFineOrTooSmall) {
  EXPECT_THAT([] { cloth_mesh(SheetShape{}, {}, 100); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("the limit is")));
  EXPECT_THAT([] { cloth_of("sheet = {}\nscale = 1e-30\nposition = [1, 1, 1]"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("no usable area")));
}

TEST(Tube, IsAConeThatFacesOutwardsWithItsWarpRoundIt) {
  const Body body = cloth_of("tube = { radii = [0.1, 0.4], length = 0.4, cells = [199, 5] }");
  EXPECT_EQ(body.mesh.positions.size(), 200U * 6);
  EXPECT_NEAR(surface_area(body.mesh), std::numbers::pi * 0.5 * 0.5, 1e-3);
  EXPECT_GT(enclosed_volume(body.mesh), 0);
  for (const glm::dvec3& warp : body.warps) EXPECT_NEAR(warp.y, 0, 1e-9);
}

TEST(Knot, DoesNotCrossItselfAtItsWidest) {
  for (const std::string cells : {"[80, 1]", "[300, 10]", "[1200, 12]"}) {
    const Model model = model_of("knot = { loop = 1, length = 1.5, width = 0.2, cells = " + cells + " }");
    EXPECT_EQ(find_intersection(model, model.positions()), std::nullopt) << cells;
    EXPECT_LT(glm::length(bounds_of(model.positions()).centre()), 0.01);
  }
}

TEST(ClothMesh, MayBeTheSurfaceOfASolidShape) {
  const Body balloon = cloth_of("sphere.radius = 1");
  EXPECT_TRUE(balloon.is_cloth() && balloon.mesh.tets.empty());
  EXPECT_NEAR(enclosed_volume(balloon.mesh), 4 * std::numbers::pi / 3, 0.1);
  const Body box = cloth_of("box = {}");  // Two of its sides face along x.
  for (std::size_t i = 0; i < box.warps.size(); ++i) {
    EXPECT_NEAR(glm::length(box.warps[i]), 1, 1e-12);
    EXPECT_NEAR(glm::dot(box.warps[i], area_normal(box.mesh.positions, box.mesh.triangles[i])), 0, 1e-12);
  }
}

/// Two rows of three, in the plane z = 0.
const std::string grid = "v 0 0 0\nv 1 0 0\nv 3 0 0\nv 0 1 0\nv 1 1 0\nv 3 1 0\n";

TEST(ClothMesh, FacesAsMostOfAnOpenFileDoesAndKeepsTheFilesFaces) {
  const Body body = cloth_from_obj(grid + "v 1 0 0\nv 9 9 9\nf 4 5 2 1\nf 7 3 6 5\nf 7 3 6 5\nf 1 1 2\n");
  EXPECT_EQ(body.mesh.positions.size(), 6U);
  EXPECT_EQ(body.mesh.triangles.size(), 4U);
  expect_facing(body.mesh, {0, 0, 1});
  expect_warps(body, {1, 0, 0});
  EXPECT_EQ(body.mesh.output.vertices.size(), 8U);
  EXPECT_THAT(body.mesh.output.face_sizes, testing::ElementsAre(4, 4, 4, 3));
  EXPECT_EQ(body.mesh.output.corners[0].vertex, 3);
}

TEST(ClothMesh, FacesOutwardsWhereClosed) {
  for (const char* faces : {"f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n", "f 1 3 2\nf 1 4 2\nf 1 3 4\nf 2 3 4\n"}) {
    const Body body = cloth_from_obj(std::string("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n") + faces);
    EXPECT_EQ(euler_characteristic(body.mesh), 2);
    EXPECT_NEAR(enclosed_volume(body.mesh), 1.0 / 6, 1e-12);
  }
}

TEST(ClothMesh, MayHaveThreeFacesOnAnEdge) {
  EXPECT_EQ(cloth_from_obj(grid + "v 1 0 1\nf 1 2 5\nf 2 3 5\nf 2 7 5\n").mesh.triangles.size(), 3U);
}

TEST(ClothMesh, TakesItsWarpFromEachFacesOwnUvs) {
  const Body body =
      cloth_from_obj(grid + "vt 0 0\nvt 0 1\nvt 1 1\nvt 1 0\nf 1/1 2/2 5/3 4/4\nf 2/4 3/1 6/2 5/3\n");
  ASSERT_EQ(body.warps.size(), 4U);
  for (int i = 0; i < 4; ++i) EXPECT_EQ(body.warps[i], i < 2 ? glm::dvec3(0, 1, 0) : glm::dvec3(-1, 0, 0));
  expect_warps(cloth_from_obj(grid + "vt 0 0\nf 1/1 2/1 5/1 4/1\n"), {1, 0, 0});
}

}  // namespace
}  // namespace pliant::test
