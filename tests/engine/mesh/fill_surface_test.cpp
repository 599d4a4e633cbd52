#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "engine/error.hpp"
#include "engine/import/read_obj.hpp"
#include "engine/mesh/tet_mesh.hpp"
#include "engine/user_folders.hpp"
#include "tests/engine/mesh/measures.hpp"
#include "tests/engine/mesh/obj_samples.hpp"

namespace pliant::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string tet_vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n";

void expect_solid(const BodyMesh& mesh, double volume, int shells = 1) {
  EXPECT_NEAR(tet_volume(mesh) / volume, 1, 1e-9);
  EXPECT_NEAR(enclosed_volume(mesh) / volume, 1, 1e-9);
  EXPECT_EQ(euler_characteristic(mesh), 2 * shells);
  EXPECT_EQ(self_intersection(mesh), std::nullopt);
}

void expect_refused(const std::string& text, const std::string& cause) {
  EXPECT_THAT([&] { solid_from_obj(text); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("sample.obj: "), HasSubstr(cause))));
}

TEST(FillSurface, ACubeGetsTheTetsAskedFor) {
  for (const int tets : {500, 3000, 20'000}) {
    const BodyMesh mesh = solid_from_obj(cube_obj(), tets);
    expect_solid(mesh, 1);
    EXPECT_NEAR(static_cast<double>(mesh.tets.size()), tets, 0.1 * tets);
    EXPECT_GT(least_dihedral_angle(mesh), 15);
    EXPECT_EQ(mesh.output.vertices.size(), 8U);
    EXPECT_EQ(mesh.output.face_sizes, std::vector<int>(6, 4));
  }
}

TEST(FillSurface, SizeAndPlaceDoNotMatter) {
  expect_solid(solid_from_obj(cube_obj(0, 1e-6)), 1e-18);
  expect_solid(solid_from_obj(cube_obj(0, 1e5)), 1e15);
  expect_solid(solid_from_obj(cube_obj(1e4, 1e4 + 1)), 1);
}

TEST(FillSurface, FacesMayPointEitherWayOrRepeat) {
  expect_solid(solid_from_obj(tet_vertices + "f 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n"), 1.0 / 6);
  expect_solid(solid_from_obj(tet_vertices + "f 1 2 3\nf 1 2 4\nf 2 3 4\nf 1 3 4\n"), 1.0 / 6);
  expect_solid(solid_from_obj(cube_obj() + "f 5 6 7 8\nf 8 7 6 5\nf 1 1 2\n"), 1);
  expect_solid(solid_from_obj(cube_obj() + cube_obj()), 1);
}

TEST(FillSurface, ConcaveFacesKeepTheirNotch) {
  expect_solid(
      solid_from_obj(prism_obj({{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 0, 1)), 5);
}

TEST(FillSurface, ThreeCornersMayBeInLine) {
  std::vector<glm::dvec2> quad = {{0, 0}, {1, 0}, {2, 0}, {0, 2}};
  for (int first = 0; first < 4; ++first) {
    expect_solid(solid_from_obj(prism_obj(quad, 0, 1)), 2);
    std::rotate(quad.begin(), quad.begin() + 1, quad.end());
  }
  expect_solid(
      solid_from_obj(tet_vertices + "v 0.5 0 0\nf 1 3 2\nf 1 2 5\nf 1 5 4\nf 5 2 4\nf 2 3 4\nf 3 1 4\n"),
      1.0 / 6);
}

TEST(FillSurface, CavitiesStayEmptyAndIslandsInThemAreFilled) {
  expect_solid(solid_from_obj(cube_obj(0, 5) + cube_obj(1, 4)), 125 - 27, 2);
  expect_solid(solid_from_obj(cube_obj(0, 5) + cube_obj(1, 4) + cube_obj(2, 3) + cube_obj(6, 8)),
               125 - 27 + 1 + 8, 4);
}

TEST(FillSurface, WhatIsFlatIsRefusedButMayBeACollider) {
  for (const std::string& text :
       {tet_vertices + "f 1 2 3\nf 3 2 1\n", prism_obj({{0, 0}, {1, 0}, {0, 1}}, 0, 1e-8)}) {
    expect_refused(text, "flat");
    EXPECT_FALSE(collider_from_obj(text).triangles.empty());
  }
}

// Removing slivers asks this of every cavity. A table by vertex would not even fit an int here.
TEST(FillSurface, AFewTetsOfAHugeMeshHaveTheirBoundaryFoundAlone) {
  constexpr int last = std::numeric_limits<int>::max();
  EXPECT_EQ(boundary_triangles(std::vector<glm::ivec4>{{0, 1, 2, last}, {1, 0, 2, last - 1}}).size(), 6U);
}

TEST(FillSurface, SaysWhatItLeftOut) {
  EXPECT_THAT(solid_from_obj(cube_obj() + "f 5 6 7 8\nf 8 7 6 5\nf 1 1 2\n").notes,
              testing::ElementsAre("left out 2 faces that had come before", "left out 1 face without area"));
  EXPECT_THAT(solid_from_obj(cube_obj()).notes, testing::IsEmpty());
}

/// The PATH holds one empty directory, in which a test may put its own `tetgen`.
class WithoutTetgen : public testing::Test {
 protected:
  WithoutTetgen() { setenv("PATH", programs.path().c_str(), 1); }
  void SetUp() override { std::filesystem::remove_all(cache_folder()); }
  ~WithoutTetgen() override { setenv("PATH", usual_path.c_str(), 1); }

  void install(const std::string& script) {
    permissions(programs.write("tetgen", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
  }

  std::string usual_path = std::getenv("PATH");
  TempDir programs;
};

TEST_F(WithoutTetgen, TheMessageNamesThePackage) { expect_refused(cube_obj(), "install the package tetgen"); }

TEST_F(WithoutTetgen, AfterACrashOrABadResultTheTetsAreBuiltRoundIt) {
  for (const char* script : {"kill -SEGV $$", "exit 0", "printf '9 3 0 0\\n0 0 0' > body.1.node"}) {
    install(script);
    SetUp();
    EXPECT_THAT(solid_from_obj(cube_obj()).notes,
                testing::ElementsAre(HasSubstr("TetGen could not fill it")));
  }
}

TEST_F(WithoutTetgen, WhatWasFilledBeforeComesFromTheCache) {
  setenv("PATH", usual_path.c_str(), 1);
  const BodyMesh first = solid_from_obj(cube_obj());
  setenv("PATH", programs.path().c_str(), 1);
  const BodyMesh second = solid_from_obj("# The same surface.\n" + cube_obj());
  EXPECT_EQ(second.positions, first.positions);
  EXPECT_EQ(second.tets, first.tets);
  expect_refused(cube_obj(0, 2), "tetgen");
  EXPECT_THROW(solid_from_obj(cube_obj(), 501), InputError);
}

class SharedMeshes : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists(directory)) GTEST_SKIP() << directory << " is absent";
  }
  std::filesystem::path directory = data_path("meshes");
};

TEST_F(SharedMeshes, CleanOnesKeepTheirSurfaceAndHaveNoSlivers) {
  for (const char* name : {"spot.obj", "hand_closed.obj"}) {
    SCOPED_TRACE(name);
    const PolygonMesh file = read_obj(directory / name);
    const BodyMesh mesh = solid_mesh(MeshFile{directory / name}, {}, 1);
    expect_solid(mesh, enclosed_volume(welded_surface(file)));
    EXPECT_GT(least_dihedral_angle(mesh), 5);
    EXPECT_EQ(mesh.triangles.size(), file.faces.face_sizes.size());
    EXPECT_EQ(mesh.output.uvs, file.faces.uvs);
    EXPECT_TRUE(std::ranges::equal(mesh.output.vertices, file.positions, {},
                                   [&](int vertex) { return mesh.positions[vertex]; }));
  }
}

TEST_F(SharedMeshes, SpotGetsTheTetsAskedFor) {
  for (const int tets : {1000, 8000, 20'000}) {
    EXPECT_NEAR(static_cast<double>(solid_mesh(MeshFile{directory / "spot.obj"}, tets, 1).tets.size()), tets,
                0.15 * tets);
  }
}

TEST_F(SharedMeshes, FaultyOnesAreEmbeddedWithANoteOfTheirFault) {
  const std::string spot = read_text(directory / "spot.obj");
  for (const auto& [text, fault] : {std::pair{read_text(directory / "human_man.obj"), "intersects itself"},
                                    {read_text(directory / "spot_control_mesh.obj"), "intersects itself"},
                                    {spot.substr(0, spot.rfind("\nf ")), "open along 3 edges"}}) {
    const BodyMesh mesh = solid_from_obj(text, 12'000);
    EXPECT_THAT(mesh.notes, testing::ElementsAre(HasSubstr(fault)));
    EXPECT_EQ(self_intersection(mesh), std::nullopt);
    const double ratio = tet_volume(mesh) / enclosed_volume(collider_from_obj(text));
    EXPECT_THAT(ratio, AllOf(testing::Gt(1), testing::Lt(1.15))) << fault;
  }
}

TEST_F(SharedMeshes, FingersStaySeparate) {
  // Joined at their tips they would make handles, and each of those lowers this by two.
  const BodyMesh hand = solid_mesh(MeshFile{directory / "hand_closed.obj"}, 8000, 1);
  ASSERT_FALSE(hand.embedded.points.empty());
  EXPECT_EQ(euler_characteristic(hand), 2);
}

}  // namespace
}  // namespace pliant::test
