#include "engine/import/read_tet_files.hpp"

#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>

#include "engine/error.hpp"
#include "engine/mesh/fill/limited_process.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/scene/shape_mesh.hpp"
#include "tests/engine/mesh/measures.hpp"
#include "tests/support/paths.hpp"

namespace pliant::test {
namespace {

using namespace std::string_literals;
using boost::replace_all_copy;
using boost::replace_first_copy;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

// Two tets, above and below the triangle 1 2 3.
const std::string node_rows = "1 0 0 0\n2 1.5 0 0\n3 0 1 0\n4 0 0 1\n5 0 0 -3\n";
const std::string nodes = "5 3 0 0\n" + node_rows;
const std::string tet_rows = "1 1 2 3 4\n2 1 3 2 5\n";
const std::string two_tets = "2 4 0\n" + tet_rows;

MeshFile write_pair(TempDir& directory, const std::string& node_text, const std::string& ele_text) {
  directory.write("a.ele", ele_text);
  return {directory.write("a.node", node_text)};
}

TetMesh read(const std::string& node_text, const std::string& ele_text) {
  TempDir directory;
  return read_tet_files(write_pair(directory, node_text, ele_text).path);
}

void expect_the_two_tets(const TetMesh& mesh) {
  EXPECT_EQ(mesh.positions,
            (std::vector<glm::dvec3>{{0, 0, 0}, {1.5, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, -3}}));
  EXPECT_EQ(mesh.tets, (std::vector<glm::ivec4>{{0, 1, 2, 3}, {0, 2, 1, 4}}));
}

void expect_refused(const std::string& node_text, const std::string& ele_text, const char* place,
                    const char* cause) {
  EXPECT_THAT([&] { read(node_text, ele_text); },
              ThrowsMessage<InputError>(AllOf(HasSubstr(place), HasSubstr(cause), HasSubstr("; "))));
}

TEST(ReadTetFiles, EveryWayOfSavingGivesTheSameMesh) {
  const std::vector<std::pair<std::string, std::string>> replacements = {
      {"\n", "\r\n"}, {"\n", "\r"}, {" ", "\t"}, {"\n", " \n\n  "}, {"\n", "# caf\xE9, 1\n# 2\n"}};
  for (const auto& [from, to] : replacements) {
    SCOPED_TRACE(to);
    expect_the_two_tets(read(replace_all_copy(nodes, from, to), replace_all_copy(two_tets, from, to)));
  }
  expect_the_two_tets(
      read("\xEF\xBB\xBF" + nodes, "\xEF\xBB\xBF# title\n" + two_tets.substr(0, two_tets.size() - 1)));
  expect_the_two_tets(read(replace_first_copy(nodes, "2 1.5", "2.0e+00 +15E-1"), two_tets));
}

TEST(ReadTetFiles, EveryFormOfTheFormatGivesTheSameMesh) {
  expect_the_two_tets(read("5\n" + node_rows, "2\n" + tet_rows));
  expect_the_two_tets(read("5 3\n" + node_rows, "2 4\n" + tet_rows));
  expect_the_two_tets(
      read("5 3 0 0\n0 0 0 0\n1 1.5 0 0\n2 0 1 0\n3 0 0 1\n4 0 0 -3\n", "2 4 0\n0 0 1 2 3\n1 0 2 1 4\n"));
  expect_the_two_tets(read("5 3 2 1\n" + replace_all_copy(node_rows, "\n", " 0.5 7 -1\n"),
                           "2 4 1\n" + replace_all_copy(tet_rows, "\n", " -2.5\n")));
  expect_the_two_tets(read(nodes, "2 4 0\n1 1 2 4 3\n2 1 3 5 2\n"));
  expect_the_two_tets(read(nodes, "2 4 0\n1 1 2 3 4\n2 1 3 5 2\n"));
}

TEST(ReadTetFiles, EitherFileNamesThePairInAnyCase) {
  for (const auto& [node, ele] :
       {std::pair{"b.1.node", "b.1.ele"}, {"b.NODE", "b.ELE"}, {"b.Node", "b.eLE"}}) {
    TempDir directory;
    for (const auto& path : {directory.write(node, nodes), directory.write(ele, two_tets)}) {
      EXPECT_TRUE(is_tet_file(path));
      expect_the_two_tets(read_tet_files(path));
    }
  }
}

TEST(ReadTetFiles, AMissingPartnerIsNamed) {
  TempDir directory;
  EXPECT_THAT([&] { read_tet_files(directory.write("a.node", nodes)); },
              ThrowsMessage<InputError>(HasSubstr("a.node: its partner a.ele is missing")));
  EXPECT_THAT([&] { read_tet_files(directory.write("b.ele", two_tets)); },
              ThrowsMessage<InputError>(HasSubstr("b.ele: its partner b.node is missing")));
}

TEST(ReadTetFiles, UnclearNodesAreRefusedWithTheirLine) {
  expect_refused(replace_first_copy(nodes, "1.5", "1,5"), two_tets,
                 "a.node:3:", "write decimals with a point");
  expect_refused(replace_first_copy(nodes, "1.5", "nan"), two_tets, "a.node:3:", "not a finite number");
  expect_refused(replace_first_copy(nodes, "1.5", "1 5"), two_tets,
                 "a.node:3:", "has 5 numbers, but line 2 has 4");
  expect_refused(replace_first_copy(nodes, "1.5", ""), two_tets, "a.node:3:", "needs 4 numbers");
  expect_refused(replace_first_copy(nodes, "2 1.5", "3 1.5"), two_tets, "a.node:3:", "where 2 is due");
  expect_refused("# flat\n5 2 0 1\n" + node_rows, two_tets, "a.node:2:", "dimension 2");
  expect_refused("6 3 0 0\n" + node_rows, two_tets, "a.node:1:", "ends after 5");
  expect_refused("4 3 0 0\n" + node_rows, two_tets, "a.node:6:", "more follow");
  expect_refused("9000000000 3 0 0\n" + node_rows, two_tets,
                 "a.node:1:", "says 9000000000 nodes, and a body has");
  expect_refused("", two_tets, "a.node:1:", "no header");
  expect_refused("\xFF\xFE"s + "5\0 \0"s, two_tets, "a.node:1:", "UTF-16");
}

TEST(ReadTetFiles, UnclearTetsAreRefusedWithTheirLine) {
  const std::string first = "2 4 0\n1 1 2 3 4\n";
  expect_refused(nodes, first + "2 1 3 2 6\n", "a.ele:3:", "node 6, but the nodes are numbered 1 to 5");
  expect_refused(nodes, first + "2 1 3 2 0\n", "a.ele:3:", "node 0");
  expect_refused(nodes, first + "2 1 3 2 4.5\n", "a.ele:3:", "node 4.5");
  expect_refused(nodes, first + "2 1 3 2 2\n", "a.ele:3:", "no volume");
  expect_refused(nodes, first + "2 1 2 4 5\n", "a.ele:3:", "no volume");
  expect_refused(nodes, first + "2 4 3 1 2\n", "a.ele:3:", "repeats the one on line 2");
  expect_refused(nodes, first, "a.ele:1:", "ends after 1");
  expect_refused(nodes, "1 4 0\n" + tet_rows, "a.ele:3:", "more follow");
  expect_refused(nodes, "2 3 0\n" + tet_rows, "a.ele:1:", "3 nodes to an element");
  expect_refused(nodes, "2 10 0\n" + tet_rows, "a.ele:2:", "needs 11 numbers");
  expect_refused(nodes, "0 4 0\n", "a.ele:1:", "says 0 tets");
  expect_refused(nodes, "4294967298 4 0\n" + tet_rows, "a.ele:1:", "says 4294967298 tets, and a body has");

  const std::string six_nodes = "6\n" + node_rows + "6 0.1 0.1 2\n";
  expect_refused(six_nodes, "3\n" + tet_rows + "3 1 2 3 6\n", "a.ele:4:", "lines 2 and 3 share one face");
  expect_refused(six_nodes, first + "2 1 2 3 6\n", "a.ele:3:", "line 2 lie on the same side");
}

TEST(TetFileBody, KeepsItsTetsAndTheOrderOfTheNodesThatTheyUse) {
  TempDir directory;
  const MeshFile file = write_pair(directory, nodes, "1\n1 5 3 1 2\n");
  const BodyMesh solid = solid_mesh(file, 5000, 3);
  EXPECT_EQ(solid.positions, (std::vector<glm::dvec3>{{0, 0, 0}, {1.5, 0, 0}, {0, 1, 0}, {0, 0, -3}}));
  EXPECT_EQ(solid.tets.size(), 1U);
  EXPECT_NEAR(enclosed_volume(solid), 0.75, 1e-15);
}

TEST(TetFileBody, IsItsBoundaryAsACollider) {
  TempDir directory;
  const BodyMesh collider = collider_mesh(write_pair(directory, nodes, two_tets), {}, 1);
  EXPECT_TRUE(collider.tets.empty());
  EXPECT_EQ(collider.triangles.size(), 6U);
  EXPECT_NEAR(enclosed_volume(collider), 1, 1e-15);
}

TEST(TetFileBody, TetgensSecondOrderOutputGivesTheCorners) {
  TempDir directory;
  directory.write("points.node", "5\n" + replace_first_copy(node_rows, "1 0 0 0", "1 -1 -1 0"));
  const ProcessLimits limits{std::chrono::seconds(20), std::size_t{1} << 30};
  ASSERT_EQ(run_limited("tetgen", {"-o2", "points.node"}, directory.path(), limits),
            ProcessOutcome::succeeded);
  const MeshFile file{directory.path() / "points.1.ele"};
  EXPECT_GT(read_tet_files(file.path).positions.size(), 10U);
  const BodyMesh solid = solid_mesh(file, {}, 1);
  EXPECT_EQ(solid.positions.size(), 5U);
  EXPECT_NEAR(tet_volume(solid), 2.0 * 4 / 3, 1e-14);
}

TEST(TetFileBody, RealTorusIsAScene) {
  const std::filesystem::path path = data_path("meshes/torus.node");
  if (!exists(path)) GTEST_SKIP() << path << " is absent";
  const BodyMesh mesh = build_model(load_scene(path)).bodies.at(0).mesh;
  EXPECT_EQ(mesh.positions.size(), 798U);
  EXPECT_EQ(mesh.tets.size(), 4130U);
  EXPECT_EQ(euler_characteristic(mesh), 0);
  EXPECT_NEAR(enclosed_volume(mesh) / tet_volume(mesh), 1, 1e-12);
}

}  // namespace
}  // namespace pliant::test
