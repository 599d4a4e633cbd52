#include <fmt/core.h>

#include <sstream>

#include "engine/mesh/bounds.hpp"
#include "tests/app/cli/program.hpp"

namespace pliant {
namespace {

constexpr int landing_frames = 200;

std::vector<glm::dvec3> vertices_of(const std::string& obj) {
  std::vector<glm::dvec3> vertices;
  std::istringstream lines(obj);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("v ")) continue;
    glm::dvec3& point = vertices.emplace_back();
    EXPECT_TRUE(std::istringstream(line.substr(2)) >> point.x >> point.y >> point.z) << line;
  }
  return vertices;
}

class RealMesh : public test::Program, public testing::WithParamInterface<std::string> {};

TEST_P(RealMesh, LandsWithoutPassingTheGround) {
  const std::filesystem::path mesh = test::data_path("meshes/" + GetParam() + ".obj");
  if (!exists(mesh)) GTEST_SKIP() << mesh << " is absent; set PLIANT_DATA";
  const test::Outcome outcome = shell(fmt::format("pliant run '{}' --out . --report r.json", mesh.string()));
  ASSERT_EQ(outcome.status, 0) << outcome.err;

  const std::size_t vertex_count = vertices_of(test::read_text(mesh)).size();
  std::vector<Bounds> bounds;
  for (int frame = 0; frame <= landing_frames; ++frame) {
    const std::vector<glm::dvec3> vertices =
        vertices_of(read(fmt::format("{}_{:04}.obj", GetParam(), frame)));
    ASSERT_EQ(vertices.size(), vertex_count);
    bounds.push_back(bounds_of(vertices));
    ASSERT_GT(bounds.back().min.y, 0) << "frame " << frame;
  }
  EXPECT_LT(bounds.back().min.y, 0.1 * bounds.front().min.y);
  EXPECT_NEAR(bounds.back().diagonal() / bounds.front().diagonal(), 1, 0.3);

  // It starts at rest and ends nearly so, so on average the ground carries its weight.
  const nlohmann::json report = read_json("r.json");
  ASSERT_EQ(report.at("frames").size(), std::size_t{landing_frames});
  double mean_force = 0;
  for (const auto& frame : report.at("frames"))
    mean_force += frame.at("ground_force").at(1).get<double>() / landing_frames;
  EXPECT_NEAR(mean_force / (9.81 * report.at("bodies").at(0).at("mass").get<double>()), 1, 0.1);
}

INSTANTIATE_TEST_SUITE_P(Cli, RealMesh, testing::Values("spot", "hand_closed"),
                         [](const auto& mesh) { return mesh.param; });

}  // namespace
}  // namespace pliant
