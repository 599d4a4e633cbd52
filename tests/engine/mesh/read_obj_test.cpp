#include "engine/import/read_obj.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "engine/error.hpp"
#include "engine/export/write_obj.hpp"
#include "tests/engine/mesh/measures.hpp"
#include "tests/engine/mesh/obj_samples.hpp"

namespace pliant::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string three_vertices = "v 0.5 0 0\nv 0 2 0\nv 0 0 -3\n";

std::string written(const BodyMesh& mesh) {
  const TempDir directory;
  write_obj(directory.path() / "out.obj", mesh, mesh.positions);
  return read_text(directory.path() / "out.obj");
}

TEST(ReadObj, EverySpellingGivesTheSameTriangle) {
  for (const std::string& text : {
           "\xEF\xBB\xBF" + three_vertices + "f 1 2 3",
           "v 0.5 0 0\r\nv 0 2 0\r\nv 0 0 -3\r\nf 1 2 3\r\n"s,
           "v 0.5 0 0\rv 0 2 0\rv 0 0 -3\rf 1 2 3\r"s,
           "  v\t.5  0 0 \n\nv 0 +2. 0 # top\nv 0 0 -3.0E+0\nf 1 2 3 # caf\xE9\n"s,
           "v 0.5 0 0 1\nv 0 2 0 0.1 0.2 0.3\nv 0 0 \\\n -3\nf 1 \\\r\n2 3\n"s,
           "mtllib absent.mtl\no a\n" + three_vertices +
               "vn nan 0 0\ng\ns off\nusemtl b\nl 1 2\nf 1//1 2//1 3//1\n",
           three_vertices + "f -3 -2 -1\n",
           three_vertices + "f 1/1 2/2 3/3\n",
           "f 1 2 3\n" + three_vertices,
       }) {
    EXPECT_EQ(written(collider_from_obj(text)), three_vertices + "f 1 2 3\n") << text;
  }
}

/// tinyobjloader does not round its numbers correctly.
TEST(ReadObj, CoordinatesAreRightToTheLastFewBits) {
  const BodyMesh mesh =
      collider_from_obj("v 0.1234567890123456 -0.3E+1 7654.321e-5\nv 0 2 0\nv 0 0 3\nf 1 2 3");
  EXPECT_DOUBLE_EQ(mesh.positions[0].x, 0.1234567890123456);
  EXPECT_DOUBLE_EQ(mesh.positions[0].y, -3);
  EXPECT_DOUBLE_EQ(mesh.positions[0].z, 7654.321e-5);
}

TEST(ReadObj, AFaultIsRefusedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"v 1,5 0 0", "\"1,5\" is not a finite number; write decimals with a point"},
      {"v nan 0 0", "\"nan\" is not a finite number"},
      {"v 0 -inf 0", "\"-inf\""},
      {"v 0 0 1e999", "\"1e999\""},
      {"v 1.2.3 0 0", "\"1.2.3\""},
      {"v 1 2", "needs three coordinates and has 2"},
      {"vt 0,5 0", "\"0,5\""},
      {"v\xC2\xA0"
       "1 2 3",
       "\"v\\xC2\\xA01\" is not an OBJ statement"},
      {"f 1 2", "needs three corners"},
      {"f 1 2 3.5", "\"3.5\" is not a face's corner"},
      {"f 1 2 4294967299", "\"4294967299\""},
      {"f 0 1 2", "uses vertex 0, but there are 3"},
      {"f 1 2 4", "uses vertex 4, but there are 3"},
      {"f 1 2 -4", "uses vertex -4"},
      {"f 1/1 2/1 3/2\nvt 0 0", "uses UV 2, but there are 1"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { collider_from_obj(three_vertices + "# note\r\nf 1 \\\n2 3\n" + fault.first); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("sample.obj:7: "), HasSubstr(fault.second))));
  }
}

TEST(ReadObj, AFileWithoutASurfaceIsRefused) {
  const auto refused_with = [](const char* cause) { return ThrowsMessage<InputError>(HasSubstr(cause)); };
  EXPECT_THAT([] { collider_from_obj(""); }, refused_with("no faces"));
  EXPECT_THAT([] { collider_from_obj(three_vertices); }, refused_with("no faces"));
  EXPECT_THAT([] { collider_from_obj("\xFF\xFEv\0 \0"s); }, refused_with("UTF-8"));
  EXPECT_THAT([] { collider_from_obj("v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3"); }, refused_with("usable area"));
  EXPECT_THAT([] { collider_from_obj("v 1 1 1\nf 1 1 1"); }, refused_with("usable area"));
  EXPECT_THAT([] { read_obj("absent.obj"); }, refused_with("absent.obj: there is no such file"));
  EXPECT_THAT([] { collider_mesh(MeshFile{"a.vtk"}, {}, 1); }, refused_with("extension"));
}

TEST(ReadObj, SeamsAreJoinedYetOutputKeepsVerticesFacesAndUvs) {
  const std::string text =
      "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 1 0 0\nv 2 0 1\nv 1 1 0\n"
      "vt 0 0\nvt 0.5 0\nvt 0.5 1\nvt 0 1\nf 1/4 2/3 3/2 4/1\nf 5 6 7\nf 7 6 5\n";
  const BodyMesh mesh = collider_from_obj(text);
  EXPECT_EQ(mesh.positions.size(), 5U);
  EXPECT_EQ(mesh.triangles.size(), 3U);
  EXPECT_EQ(written(mesh), text);
}

TEST(ReadObj, AVertexOfNoFaceKeepsItsNumber) {
  const BodyMesh mesh = collider_from_obj("v 1e30 0 0\n" + three_vertices + "f 2 3 4\n");
  EXPECT_EQ(mesh.positions.size(), 3U);
  EXPECT_THAT(written(mesh), testing::EndsWith("\n" + three_vertices + "f 2 3 4\n"));
}

/// Triangles that overlapped, or lay outside the polygon, would add to the area.
TEST(ReadObj, AStarOfAThousandCornersIsCutExactly) {
  constexpr int corners = 1000;
  constexpr double step = 2 * std::numbers::pi / corners;
  std::string text;
  std::string face = "f";
  for (int i = 0; i < corners; ++i) {
    const double radius = i % 2 == 0 ? 1 : 0.5;
    const double x = radius * std::cos(i * step);
    text += fmt::format("v {} {} {}\n", 0.6 * x, radius * std::sin(i * step), 0.8 * x);
    face += fmt::format(" {}", i + 1);
  }
  const BodyMesh mesh = collider_from_obj(text + face);
  EXPECT_THAT(mesh.output.face_sizes, testing::ElementsAre(corners));
  EXPECT_EQ(mesh.triangles.size(), corners - 2U);
  EXPECT_NEAR(surface_area(mesh), corners * 0.25 * std::sin(step), 1e-10);
}

TEST(ReadObj, AFaceThatReachesRoundAHoleLeavesItOpen) {
  const BodyMesh mesh = collider_from_obj(
      "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\nf 1 2 3 4 1 5 6 7 8 5\n");
  EXPECT_NEAR(surface_area(mesh), 8, 1e-12);
}

}  // namespace
}  // namespace pliant::test
