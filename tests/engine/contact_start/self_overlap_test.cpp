#include "engine/geometry/self_overlap.hpp"

#include <cmath>
#include <ctime>

#include "engine/error.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/scene/shape_mesh.hpp"
#include "tests/engine/contact_start/start_scenes.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_vectors.hpp"
#include "tests/support/scene_run.hpp"

namespace pliant::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string verdict(const BodyMesh& mesh) try {
  check_no_self_overlap("a", mesh);
  return "accepted";
} catch (const InputError& error) {
  return error.what();
}

BodyMesh cube(double size, glm::dvec3 position = glm::dvec3(0), int cells = 2) {
  return model_of({box("a", position, cells, glm::dvec3(size))}).bodies[0].mesh;
}

/// Three metres across, round a cavity of one.
BodyMesh hollow_cube() {
  BodyMesh full = cube(3, glm::dvec3(0), 3);
  std::erase_if(full.tets,
                [&](glm::ivec4 tet) { return glm::length(centroid(corners_of(full.positions, tet))) < 0.5; });
  return solid_from({full.positions, full.tets});
}

BodyMesh joined(const std::vector<BodyMesh>& pieces) {
  TetMesh all;
  for (const BodyMesh& piece : pieces) {
    for (const glm::ivec4& tet : piece.tets) all.tets.push_back(tet + static_cast<int>(all.positions.size()));
    all.positions.insert(all.positions.end(), piece.positions.begin(), piece.positions.end());
  }
  return solid_from(std::move(all));
}

/// The unit corner tet, and another that has the origin as its only vertex in common with it.
BodyMesh tets_on_one_vertex(glm::dvec3 b, glm::dvec3 c, glm::dvec3 d) {
  TetMesh mesh{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, b, c, d}, {{0, 1, 2, 3}}};
  add_tet(mesh, {0, 4, 5, 6});
  return solid_from(std::move(mesh));
}

class SelfOverlap : public InEveryFrame {
 protected:
  static std::string framed_verdict(BodyMesh mesh) {
    place(mesh, glm::dvec3(GetParam().scale), GetParam().rotate, GetParam().position);
    return verdict(mesh);
  }
};
INSTANTIATE_TEST_SUITE_P(Start, SelfOverlap, every_frame());

TEST_P(SelfOverlap, GeneratedShapesHaveNone) {
  for (const Shape& shape :
       std::vector<Shape>{BoxShape{}, BoxShape{{1, 1e-4, 1}, {9, 1, 2}}, SphereShape{}, LetterEShape{},
                          CylinderShape{0.02, 1, 4, 0.1, 0.2}, BowlShape{}, CreatureShape{}}) {
    EXPECT_EQ(framed_verdict(solid_mesh(shape, 2000, 1)), "accepted");
  }
}

TEST_P(SelfOverlap, PiecesMayBeCloseButNotTouchOrCross) {
  const auto beside = [](glm::dvec3 position) {
    return framed_verdict(joined({cube(1), cube(1, position)}));
  };
  EXPECT_EQ(beside({1 + 1e-6, 0, 0}), "accepted");
  EXPECT_EQ(beside({1 + 1e-6, 0.13, 0.29}), "accepted");
  for (const glm::dvec3& position :
       {glm::dvec3(1, 0, 0), {1, 1, 1}, {1, 0.13, 0.29}, {0.7, 0.13, 0.29}, {0, 0, 0}}) {
    EXPECT_THAT(beside(position), HasSubstr("crosses or touches itself"));
  }
}

TEST_P(SelfOverlap, APieceMayLieInACavityButNotInTheMaterial) {
  EXPECT_EQ(framed_verdict(hollow_cube()), "accepted");
  EXPECT_EQ(framed_verdict(joined({hollow_cube(), cube(0.5)})), "accepted");
  for (const BodyMesh& mesh : {joined({hollow_cube(), cube(0.5, {-1, 0, 0})}), joined({cube(1), cube(2)}),
                               joined({cube(1), cube(2), cube(4)}), joined({cube(5), hollow_cube()})}) {
    EXPECT_THAT(framed_verdict(mesh), HasSubstr("lies inside another"));
  }
}

TEST_P(SelfOverlap, TetsOnOneVertexAreJudgedBeyondIt) {
  EXPECT_EQ(framed_verdict(tets_on_one_vertex({-1, 0, 0}, {0, -1, 0}, {0, 0, -1})), "accepted");
  EXPECT_THAT(framed_verdict(tets_on_one_vertex({0.3, 0.1, 0.1}, {0.1, 0.3, 0.1}, {0.1, 0.1, -0.3})),
              HasSubstr("crosses"));
  EXPECT_THAT(framed_verdict(tets_on_one_vertex({0.3, 0.1, 0.1}, {0.1, 0.3, 0.1}, {0.1, 0.1, 0.3})),
              HasSubstr("lies inside"));
}

TEST_P(SelfOverlap, AgreesWithTheExactOracleOnRandomDeformations) {
  Random random(7);
  const auto vector = [&] { return glm::dvec3{random.uniform(), random.uniform(), random.uniform()}; };
  constexpr int trials = 150;
  int crossed = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Model model = model_of({trial % 2 == 0 ? box("a", glm::dvec3(0), 3) : ball("a", glm::dvec3(0), 160)});
    const double noise = random.uniform(0, 0.25);
    const glm::dvec3 wave = 6.0 * vector();
    const glm::dvec3 swing = 0.4 * vector();
    for (glm::dvec3& point : model.bodies[0].mesh.positions)
      point += swing * std::sin(glm::dot(wave, point)) + noise * vector();
    model = framed(std::move(model));
    const bool crosses = find_intersection(model, model.positions()).has_value();
    EXPECT_THAT(verdict(model.bodies[0].mesh), HasSubstr(crosses ? "crosses" : "accepted"))
        << "trial " << trial;
    crossed += crosses ? 1 : 0;
  }
  EXPECT_GT(crossed, trials / 5);
  EXPECT_LT(crossed, trials * 4 / 5);
}

TEST(SelfOverlapCheck, AcceptsThePresets) {
  for (const Preset& preset : presets()) {
    for (const Body& body : build_model(load_scene(preset.name)).bodies) {
      if (body.mesh.tets.empty()) continue;
      EXPECT_EQ(verdict(body.mesh), "accepted") << preset.name;
    }
  }
}

TEST(SelfOverlapCheck, AcceptsTheRealTorus) {
  const std::filesystem::path path = data_path("meshes/torus.node");
  if (!exists(path)) GTEST_SKIP() << path << " is absent";
  EXPECT_EQ(verdict(solid_mesh(MeshFile{path}, {}, 1)), "accepted");
}

TEST(SelfOverlapCheck, AcceptsRodsThatTheBarrierPressesTogether) {
  SceneRun run(R"(
    time_step = 0.04
    gravity = [0, 0, 0]
    [[body]]
    cylinder = { radius = 0.04, strands = 2, spread = 0.05 }
    tets = 800
    [[body.handle]]
    region = { min = [-1, -0.5, -1], max = [1, -0.5, 1] }
    [[body.handle]]
    region = { min = [-1, 0.5, -1], max = [1, 0.5, 1] }
    keys = [{ time = 2, turn = [0, 1080, 0] }]
  )");
  BodyMesh mesh = run.model().bodies[0].mesh;
  for (int frame = 0; frame < 50; ++frame) {
    run.step();
    mesh.positions = run.positions(0);
    ASSERT_EQ(verdict(mesh), "accepted") << "frame " << frame;
  }
  EXPECT_GT(run.reports.back().contacts, 0);
}

// They stand along the ray that tells inside from outside, which would cost 64 times as much if each ran on
// through all the others.
TEST(SelfOverlapCheck, EightTimesThePiecesInARowTakeAboutEightTimesAsLong) {
  const auto seconds_for = [](int count) {
    TetMesh row;
    for (int piece = 0; piece < count; ++piece) {
      const double x = 2.0 * piece;
      row.positions.insert(row.positions.end(), {{x, 0, 0}, {x + 1, 0, 0}, {x, 1, 0}, {x, 0, 1}});
      row.tets.push_back(glm::ivec4(0, 1, 2, 3) + 4 * piece);
    }
    const BodyMesh mesh = solid_from(std::move(row));
    const std::clock_t start = std::clock();
    EXPECT_EQ(verdict(mesh), "accepted");
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  };
  EXPECT_LT(seconds_for(32'000) / seconds_for(4000), 28);
}

TEST(SelfOverlapCheck, GuardsTheStartOfSolidsFromTetFiles) {
  TempDir directory;
  directory.write("knot.ele", "2\n1 1 2 3 4\n2 1 5 6 7\n");
  BodyDescription body = box("knot", {10, 20, 30});
  body.shape = MeshFile{directory.write(
      "knot.node", "7\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 0 1\n5 .3 .1 .1\n6 .1 .3 .1\n7 .1 .1 -.3\n")};
  EXPECT_THAT(
      [&] { parted_positions(model_of({body})); },
      ThrowsMessage<InputError>(AllOf(HasSubstr("body 'knot' overlaps itself"),
                                      testing::ContainsRegex(R"(near \[10\.[0-9]+, 20\.[0-9]+, 30\])"),
                                      HasSubstr("solver = \"pbng\""))));
  EXPECT_NO_THROW(parted_positions(model_of({collider(body)})));
}

}  // namespace
}  // namespace pliant::test
