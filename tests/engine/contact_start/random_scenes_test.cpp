#include <algorithm>
#include <cmath>
#include <random>

#include "engine/error.hpp"
#include "engine/geometry/inward_offset.hpp"
#include "tests/engine/contact_start/start_scenes.hpp"

namespace pliant::test {
namespace {

class RandomStart : public testing::Test {
 protected:
  double number(double low, double high) { return std::uniform_real_distribution(low, high)(generator_); }
  int whole(int low, int high) { return std::uniform_int_distribution(low, high)(generator_); }
  glm::dvec3 triple(double low, double high) {
    return {number(low, high), number(low, high), number(low, high)};
  }
  Frame frame() { return {std::pow(10, number(-3, 2)), triple(-180, 180), triple(-100, 100)}; }

  BodyDescription shape(const std::string& name) {
    BodyDescription body = whole(0, 2) == 0 ? ball(name, {0, 0, 0}, 200) : box(name, {0, 0, 0}, whole(1, 4));
    body.scale = triple(0.5, 1.5);
    return turned(body, triple(-180, 180));
  }

 private:
  std::mt19937 generator_{20250};
};

TEST_F(RandomStart, PackedBricksAreParted) {
  for (int trial = 0; trial < 30; ++trial) {
    const glm::dvec3 size = triple(0.3, 2);
    const double jitter = whole(0, 1) * 0.2 * parting_gap(model_of({box("", {}, 4, size)}).bodies[0]);
    std::vector<BodyDescription> bricks;
    for (int layer = 0; layer < 2; ++layer) {
      const double shift = whole(0, 1) * number(0, 1);
      for (int slot = 0; slot < 4; ++slot) {
        const glm::dvec3 cell(slot % 2 + shift, layer + 0.5, slot < 2 ? 0 : 1);
        const BodyDescription brick =
            box(std::to_string(bricks.size()), cell * size + triple(-1, 1) * jitter, whole(1, 4), size);
        bricks.push_back(whole(0, 4) == 0 ? collider(brick) : brick);
      }
    }
    const Model model =
        in_frame(model_of(bricks, whole(0, 1) == 0 ? std::optional(0.0) : std::nullopt), frame());
    ASSERT_EQ(parting_fault(model), std::nullopt) << "trial " << trial;
  }
}

TEST_F(RandomStart, ShapesAreSlidIntoContactAndPartedThenSlidFurtherAndRefused) {
  for (int trial = 0; trial < 15; ++trial) {
    const Model concentric = model_of({shape("a"), whole(0, 2) == 0 ? collider(shape("b")) : shape("b")});
    const glm::dvec3 direction = glm::normalize(triple(-1, 1));
    const auto slid = [&](double distance) {
      Model model = concentric;
      place(model.bodies[1].mesh, glm::dvec3(1), glm::dvec3(0), direction * distance);
      return model;
    };
    const auto meets = [&](double distance) {
      const Model model = slid(distance);
      return find_intersection(model, model.positions()).has_value();
    };
    double meeting = 3;
    while (meeting > 0 && !meets(meeting)) meeting -= 0.2;
    for (double step = 0.1; step > 1e-6; step /= 2) {
      if (meets(meeting + step)) meeting += step;
    }
    ASSERT_TRUE(meets(meeting)) << "trial " << trial;
    ASSERT_EQ(parting_fault(in_frame(slid(meeting), frame()), 3), std::nullopt) << "trial " << trial;
    ASSERT_THROW(parted_positions(in_frame(slid(meeting - 0.02), frame())), InputError) << "trial " << trial;
  }
}

TEST_F(RandomStart, InwardOffsetIsBehindEveryFaceAndNoLongerThanAKnownOne) {
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<glm::dvec3> normals(whole(1, 12));
    for (glm::dvec3& normal : normals) normal = glm::normalize(triple(-1, 1) + glm::dvec3(0, 1.1, 0));
    const glm::dvec3 offset = inward_offset(normals);
    double upward = 0;
    for (const glm::dvec3& normal : normals) {
      ASSERT_GE(glm::dot(offset, normal), 1 - 1e-5) << "trial " << trial;
      upward = std::max(upward, 1 / normal.y);
    }
    ASSERT_LE(glm::length(offset), upward * (1 + 1e-12)) << "trial " << trial;
  }
}

TEST(InwardOffset, IsFiniteWhereNoDirectionIsInward) {
  EXPECT_EQ(inward_offset(std::vector<glm::dvec3>{{0, 1, 0}, {0, -1, 0}}), glm::dvec3(0));
}

}  // namespace
}  // namespace pliant::test
