#include <fmt/core.h>
#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "engine/scene/model.hpp"
#include "tests/engine/scene/scene_errors.hpp"

namespace pliant {
namespace {

using testing::HasSubstr;

Model model_of(const std::string& text) { return build_model(parse_scene(text, "a.toml")); }

std::string refusal(const std::string& text) {
  return test::refusal_of([&] { model_of(text); });
}

/// The region between two planes across an axis.
std::string slab(int axis, double from, double to) {
  glm::dvec3 min(-9);
  glm::dvec3 max(9);
  min[axis] = from;
  max[axis] = to;
  return fmt::format("{{ min = [{}, {}, {}], max = [{}, {}, {}] }}", min.x, min.y, min.z, max.x, max.y,
                     max.z);
}

std::string seam(const std::string& to, const std::string& region, const std::string& to_region) {
  return fmt::format("[[body.seam]]\nto = '{}'\nregion = {}\nto_region = {}\n", to, region, to_region);
}

/// Expects the scene's one binding to have `count` springs, each to within `tolerance` of expected(vertex).
template <class Expected>
void expect_stitches(const Model& model, std::size_t count, double tolerance, Expected expected) {
  ASSERT_EQ(model.bindings.size(), 1U);
  const Binding& binding = model.bindings[0];
  EXPECT_EQ(binding.springs.size(), count);
  for (const auto& [vertex, anchors, weights] : binding.springs) {
    glm::dvec3 point(0);
    for (int i = 0; i < 4; ++i) point += weights[i] * model.bodies[binding.target].mesh.positions[anchors[i]];
    EXPECT_NEAR(weights.x + weights.y + weights.z + weights.w, 1, 1e-12);
    EXPECT_LT(glm::distance(point, expected(model.bodies[binding.body].mesh.positions[vertex])), tolerance);
  }
}

const std::string panel = "[[body]]\nname = 'a'\nsheet = { size = [1, 1], cells = [10, 10] }\n";

TEST(Seams, JoinBordersOfDifferentLengthAndResolutionEndToEnd) {
  for (const int turn : {0, 180}) {
    const Model model =
        model_of(panel + seam("b", slab(0, 0.5, 0.5), slab(0, 0.9, 1.01)) +
                 fmt::format("time = 2\n[[body]]\nname = 'b'\nsheet = {{ size = [1, 2], cells = [3, 7] }}\n"
                             "position = [1.5, 0, 0.1]\nrotate = [{}, 0, 0]",
                             turn));
    expect_stitches(model, 11, 1e-12, [](glm::dvec3 p) { return glm::dvec3(1, 0, 2 * p.z + 0.1); });
    EXPECT_EQ(model.bindings[0].closing_time, 2);
  }
}

TEST(Seams, CloseASheetOnItself) {
  const Model model = model_of(
      panel + fmt::format("seam = [{{ region = {}, to_region = {} }}]", slab(0, -1, -0.5), slab(0, 0.5, 1)));
  expect_stitches(model, 11, 1e-12, [](glm::dvec3 p) { return glm::dvec3(0.5, 0, p.z); });
  EXPECT_EQ(model.bindings[0].closing_time, 0.5);
}

TEST(Seams, FoldADartAboutItsTip) {
  const Model model = model_of(panel + seam("a", slab(0, 0.5, 1), slab(2, 0.5, 1)));
  expect_stitches(model, 10, 1e-12, [](glm::dvec3 p) { return glm::dvec3(p.z, 0, 0.5); });
}

TEST(Seams, JoinLoopsWithoutATwist) {
  const Model model = model_of("[[body]]\nname = 'a'\ntube.cells = [20, 4]\n" +
                               seam("b", slab(1, 0.5, 0.5), slab(1, 0.59, 0.61)) +
                               "[[body]]\nname = 'b'\ntube = { radii = [0.4, 0.4], cells = [90, 4] "
                               "}\nposition = [0, 1.1, 0]\nrotate = [0, 133, 0]");
  expect_stitches(model, 20, 0.015, [](glm::dvec3 p) { return glm::dvec3(2 * p.x, 0.6, 2 * p.z); });
}

TEST(Seams, PairSeveralStretchesByNearness) {
  const std::string middle = slab(2, -0.31, 0.31);
  const Model model = model_of(panel + seam("b", middle, middle) +
                               "[[body]]\nname = 'b'\nsheet.cells = [5, 20]\nposition = [0, 0.2, 0]");
  expect_stitches(model, 14, 1e-12, [](glm::dvec3 p) { return glm::dvec3(p.x, 0.2, p.z); });
}

TEST(Seams, SayWhyTheyCannotBeSewn) {
  const std::string side = slab(0, 0.5, 1);
  EXPECT_THAT(refusal(panel + seam("a", side, slab(0, 2, 3))),
              HasSubstr("no edge of the border in its to_region"));
  EXPECT_THAT(refusal(panel + seam("a", side, slab(2, -0.2, 0.2))), HasSubstr("1 and 2 stretches"));
  EXPECT_THAT(refusal(panel + seam("a", side, side)), HasSubstr("joins a border to itself"));
  EXPECT_THAT(refusal(panel + seam("c", side, side)), HasSubstr("no body is called that"));
  EXPECT_THAT(refusal(panel + seam("b", side, side) + "[[body]]\nname = 'b'\nbox = {}"),
              HasSubstr("not cloth"));
  EXPECT_THAT(refusal(panel + "seam = [{}]"), HasSubstr("needs a region and a to_region"));
}

TEST(ClothBindings, HoldClothWhereItStartsBesideASolidOrACollider) {
  for (const char* kind : {"solid", "collider"}) {
    const Model model =
        model_of(panel + fmt::format("binding = [{{ to = 'b', region = {} }}]\n[[body]]\nname = 'b'\n"
                                     "kind = '{}'\nbox = {{}}\nposition = [1.1, 0, 0]",
                                     slab(0, 0.5, 1), kind));
    expect_stitches(model, 11, 1e-12, [](glm::dvec3 p) { return p; });
    EXPECT_FALSE(model.bindings[0].closing_time);
  }
}

TEST(ClothBindings, DrawASolidToTheNearestPointsOfCloth) {
  const Model model = model_of(panel +
                               "[[body]]\nbox = { size = [0.25, 0.2, 0.25], cells = [2, 2, 2] }\n"
                               "position = [0, -0.11, 0]\nbinding = [{ to = 'a' }]");
  expect_stitches(model, 9, 1e-12, [](glm::dvec3 p) { return glm::dvec3(p.x, 0, p.z); });
  EXPECT_TRUE(model.bindings[0].closing_time);
}

}  // namespace
}  // namespace pliant
