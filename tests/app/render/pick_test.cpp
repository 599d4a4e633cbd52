#include "app/render/pick.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "engine/scene/load_scene.hpp"
#include "tests/app/render/pick_oracle.hpp"
#include "tests/support/pinned_sheet.hpp"

namespace pliant {
namespace {

/// Unit cubes at x = 0 and x = 3, inside a collider.
class Pick : public testing::Test {
 protected:
  Pick() {
    for (const Body& body : model.bodies) {
      positions.insert(positions.end(), body.mesh.positions.begin(), body.mesh.positions.end());
    }
  }

  void expect_hit(const Ray& ray, int body, glm::dvec3 where) const {
    const std::optional<SurfacePoint> hit = pick_soft_body(model, positions, ray);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->body, body);
    const glm::dmat3 corners(positions[hit->vertices[0]], positions[hit->vertices[1]],
                             positions[hit->vertices[2]]);
    EXPECT_LT(glm::distance(corners * hit->weights, where), 1e-12);
  }

  const Model model = build_model(parse_scene(R"([[body]]
                                                 kind = "collider"
                                                 box = { size = [9, 9, 9], cells = [1, 1, 1] }
                                                 [[body]]
                                                 box = { size = [1, 1, 1], cells = [2, 2, 2] }
                                                 [[body]]
                                                 box = { size = [1, 1, 1], cells = [2, 2, 2] }
                                                 position = [3, 0, 0])",
                                              "cubes.toml"));
  std::vector<glm::dvec3> positions;
};

TEST_F(Pick, FindsTheNearestSolidThroughACollider) {
  expect_hit({{-10, 0.1, 0.3}, {1, 0, 0}}, 1, {-0.5, 0.1, 0.3});
  expect_hit({{10, 0.1, 0.3}, {-2, 0, 0}}, 2, {3.5, 0.1, 0.3});
}

TEST_F(Pick, IgnoresWhatIsBehindTheEye) { expect_hit({{1.5, 0.1, 0.3}, {1, 0, 0}}, 2, {2.5, 0.1, 0.3}); }

TEST_F(Pick, HitsVerticesAndEdges) {
  expect_hit({{0, 10, 0}, {0, -1, 0}}, 1, {0, 0.5, 0});
  expect_hit({{0.25, 10, 0}, {0, -1, 0}}, 1, {0.25, 0.5, 0});
}

TEST(PickCloth, FromEitherSide) {
  const Model model = build_model(parse_scene(test::pinned_sheet, "sheet.toml"));
  for (const double side : {-1.0, 1.0}) {
    EXPECT_TRUE(pick_soft_body(model, model.positions(), {{0.1, 5 * side, 0.3}, {0, -side, 0}}));
    EXPECT_FALSE(pick_soft_body(model, model.positions(), {{2, 5 * side, 0.3}, {0, -side, 0}}));
  }
}

TEST_F(Pick, LooksWhereBodiesAreNow) {
  for (glm::dvec3& position : positions) position.y += 2;
  EXPECT_FALSE(pick_soft_body(model, positions, {{-10, 0.1, 0.3}, {1, 0, 0}}));
  expect_hit({{-10, 2.1, 0.3}, {1, 0, 0}}, 1, {-0.5, 2.1, 0.3});
}

}  // namespace
}  // namespace pliant
