#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "tests/engine/contact_start/start_scenes.hpp"

namespace pliant::test {
namespace {

using std::numbers::sqrt2;
using std::numbers::sqrt3;

/// Of a unit cube of up to 25 cells a side.
constexpr double cube_gap = 2.5e-4 * sqrt3;

class Touching : public InEveryFrame {
 protected:
  static void expect_parted(const Model& unframed, double most_gaps = 2) {
    const Model model = framed(unframed);
    EXPECT_NE(parted_positions(model), model.positions());
    EXPECT_EQ(parting_fault(model, most_gaps), std::nullopt);
  }
  static void expect_untouched(const Model& unframed) {
    const Model model = framed(unframed);
    EXPECT_EQ(parted_positions(model), model.positions());
  }
};
INSTANTIATE_TEST_SUITE_P(Start, Touching, every_frame());

TEST_P(Touching, CubeOnTheGround) {
  for (const double gaps : {-0.45, 0.0, 0.9})
    expect_parted(model_of({box("a", {0, 0.5 + gaps * cube_gap, 0})}, 0));
}

TEST_P(Touching, StackOfCubes) {
  for (const glm::ivec3 cells : {glm::ivec3(1), glm::ivec3(4), glm::ivec3(3, 7, 2)}) {
    const Model stack =
        model_of({box("a", {0, 0, 0}, cells.x), box("b", {0, 1, 0}, cells.y), box("c", {0, 2, 0}, cells.z)});
    expect_parted(stack);
    expect_parted(model_of(stack.description.bodies, -0.5));
  }
}

TEST_P(Touching, SideBySide) {
  for (const double gaps : {-0.45, 0.0, 0.9}) {
    expect_parted(model_of({box("a", {0, 0, 0}), box("b", {1 + gaps * cube_gap, 0, 0})}, -0.5));
    expect_parted(model_of({box("a", {0, 0, 0}), box("b", {1 + gaps * cube_gap, 0.3, 0.17}, 5)}));
  }
}

TEST_P(Touching, EdgeOnEdge) {
  expect_parted(model_of({box("a", {0, 0, 0}), box("b", {1, 1, 0.1})}));
  expect_parted(model_of(
      {turned(box("a", {0, 0, 0}, 1), {45, 0, 0}), turned(box("b", {0.1, sqrt2, 0.1}, 3), {0, 0, 45})}));
}

TEST_P(Touching, CornerOnFace) {
  const glm::dvec3 corner_down = glm::dvec3(-1, 0, 1) / sqrt2 * glm::degrees(std::acos(1 / sqrt3));
  const BodyDescription cube = turned(box("a", {0.1, 0.5 + sqrt3 / 2, 0.03}), corner_down);
  expect_parted(model_of({cube, box("b", {0, 0, 0})}));
  expect_parted(model_of({cube}, 0.5));
}

TEST_P(Touching, CubeInTheCornerOfWalls) {
  const BodyDescription cube = box("cube", {0.5, 0.5, 0.5});
  expect_parted(model_of({cube, collider(box("room", {2, 2, 2}, 1, glm::dvec3(4)))}));
  expect_parted(model_of({collider(box("left", {-0.1, 0, 0}, 1, {0.2, 4, 4})), cube,
                          collider(box("back", {0, 0, -0.1}, 1, {4, 4, 0.2})),
                          collider(box("floor", {0, -0.1, 0}, 1, {4, 0.2, 4}))}));
}

TEST_P(Touching, SphereOnACube) {
  const double lowest = bounds_of(model_of({ball("ball", {0, 0, 0})}).bodies[0].mesh.positions).min.y;
  expect_parted(model_of({box("cube", {0, 0, 0}), ball("ball", {0.07, 0.5 - lowest, 0.02})}));
}

TEST_P(Touching, SmallCubeOnALargeOne) {
  expect_parted(
      model_of({box("large", {0, 0, 0}), box("small", {0.1, 0.5005, 0.2}, 2, glm::dvec3(1e-3))}, -0.5));
}

TEST_P(Touching, PlateThinnerThanItsGap) {
  expect_parted(model_of({box("plate", {0, 5e-5, 0}, 2, {1, 1e-4, 1}), box("cube", {0, 0.5001, 0})}, 0));
}

TEST_P(Touching, LeavesWhatIsApartAlone) {
  // Turning a cube widens its bounding box, and so its gap.
  const Model cube = framed(model_of({box("a", {0, 0, 0})}, -0.5));
  const double step = 1 + 1.01 * parting_gap(cube.bodies[0]) / GetParam().scale;
  expect_untouched(model_of({box("a", {0, step, 0}), box("b", {step, step, 0}, 3)}, 0.5));
  expect_untouched(model_of({ball("a", {0, 0, 0}), ball("b", {0.6, 0.6, 0.6})}));
  expect_untouched(model_of({box("a", {0, 0, 0}), collider(box("container", {0, 0, 0}, 1, glm::dvec3(2)))}));
  expect_untouched(model_of({collider(box("a", {0, 0, 0})), collider(box("b", {0.3, 0.2, 0.1}))}, 0));
}

TEST(PartedPositions, LeavesFlatFacesFlatAndOneGapApart) {
  const Model model = model_of({box("lower", {0, 0.5, 0}, 4), box("upper", {0, 1.5, 0}, 7)}, 0);
  const std::vector<glm::dvec3> rest = model.positions();
  const std::vector<glm::dvec3> parted = parted_positions(model);
  for (int vertex = 0; vertex < model.vertex_count; ++vertex) {
    const double side = vertex < model.bodies[1].first_vertex ? -1 : 1;
    if (rest[vertex].y == 0) {
      EXPECT_NEAR(parted[vertex].y, cube_gap, 1e-12);
    } else if (rest[vertex].y == 1) {
      EXPECT_NEAR(parted[vertex].y, 1 + side * cube_gap / 2, 1e-12);
    } else {
      EXPECT_EQ(parted[vertex], rest[vertex]);
    }
  }
}

TEST(PartingGap, FollowsTheSizeOrAFineSurface) {
  EXPECT_NEAR(parting_gap(model_of({box("a", {0, 0, 0}, 4)}).bodies[0]), cube_gap, 1e-12);
  EXPECT_NEAR(parting_gap(model_of({box("a", {0, 0, 0}, 30)}).bodies[0]), 0.01 * (2 + sqrt2) / 3 / 30, 1e-12);
}

}  // namespace
}  // namespace pliant::test
