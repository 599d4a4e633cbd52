#include "engine/fields/fields.hpp"

#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>

#include "engine/scene/load_scene.hpp"
#include "tests/support/energies.hpp"
#include "tests/support/pinned_sheet.hpp"

namespace pliant {
namespace {

using testing::Each;
using testing::FloatNear;

Model box_with(const std::string& keys) {
  return build_model(
      parse_scene("[[body]]\nbox = { size = [2, 1, 1], cells = [4, 2, 2] }\n" + keys, "box.toml"));
}

glm::dmat3 scaling(const glm::dvec3& factors) { return glm::scale(glm::dmat4(1), factors); }

/// Stretched along the axes and then turned, which must change nothing.
std::vector<glm::dvec3> stretched(const Model& model, const glm::dvec3& stretches) {
  const glm::dmat3 turn = glm::rotate(glm::dmat4(1), 1.1, glm::dvec3(1, 2, 3));
  std::vector<glm::dvec3> positions = model.positions();
  for (glm::dvec3& point : positions) point = turn * (stretches * point) + 5.0;
  return positions;
}

double von_mises(const glm::dvec3& principal) {
  return glm::distance(principal, glm::dvec3(principal.y, principal.z, principal.x)) / std::sqrt(2.0);
}

auto all_near(double value) { return Each(FloatNear(static_cast<float>(value), 1e-5F * value + 1e-7F)); }

TEST(Strain, IsTheGreatestChangeOfLength) {
  const Model model = box_with("");
  EXPECT_THAT(vertex_strains(model, stretched(model, {1, 1, 1})), all_near(0));
  EXPECT_THAT(vertex_strains(model, stretched(model, {0.9, 1.5, 1.1})), all_near(0.5));
  EXPECT_THAT(vertex_strains(model, stretched(model, {1.1, 1.1, 0.6})), all_near(0.4));
  EXPECT_THAT(vertex_strains(model, stretched(model, {1, -0.5, 1})), all_near(1.5));

  std::vector<glm::dvec3> sheared = model.positions();
  for (glm::dvec3& point : sheared) point.x += 1.5 * point.y;
  EXPECT_THAT(vertex_strains(model, sheared), all_near(1));  // γ/2 + √(1 + γ²/4) = 2
}

TEST(Stress, FollowsFromEveryModelsEnergy) {
  const glm::dvec3 stretches(1.4, 0.8, 1.05);
  for (const std::string_view name : material_model_names) {
    const Model model = box_with("material.model = '" + std::string(name) + "'");
    const auto energy = [&](const glm::dvec3& at) {
      return test::energy_density(model.description.bodies[0].material, scaling(at));
    };
    glm::dvec3 cauchy(0);
    for (int axis = 0; axis < 3; ++axis) {
      const glm::dvec3 step = 1e-5 * glm::dmat3(1)[axis];
      cauchy[axis] = (energy(stretches + step) - energy(stretches - step)) / 2e-5 * stretches[axis] /
                     glm::determinant(scaling(stretches));
    }
    EXPECT_THAT(vertex_stresses(model, stretched(model, stretches)), all_near(von_mises(cauchy))) << name;
  }
}

TEST(Stress, IsGreaterWhereTheMaterialIsStiffer) {
  Model model = box_with("");
  const std::vector<glm::dvec3> positions = stretched(model, {1.2, 1, 1});
  const float plain = vertex_stresses(model, positions)[0];
  model.bodies[0].stiffening.assign(model.bodies[0].mesh.tets.size(), 7);
  EXPECT_THAT(vertex_stresses(model, positions), all_near(7 * plain));
}

TEST(Fields, OfClothAreTheMembranes) {
  Model model = build_model(parse_scene(test::pinned_sheet, "sheet.toml"));
  model.description.bodies[0].fabric = {.warp = 900, .weft = 400, .shear = 100, .strain_limit = {}};
  model.bodies[0].warps.assign(model.bodies[0].warps.size(), {1, 0, 0});
  const std::vector<glm::dvec3> positions = stretched(model, {1.1, 1, 1.3});
  EXPECT_THAT(vertex_strains(model, positions), all_near(0.3));
  // Each tension spreads over the width that the cloth now has.
  EXPECT_THAT(vertex_stresses(model, positions), all_near(von_mises({900 * 0.1 / 1.3, 400 * 0.3 / 1.1, 0})));
}

TEST(Fields, StayWithTheirBodyAndAreZeroOnColliders) {
  const Model model = box_with("kind = 'collider'\n[[body]]\nbox = {}\nposition = [0, 3, 0]");
  const std::vector<float> strains = vertex_strains(model, stretched(model, {2, 1, 1}));
  const auto second = strains.begin() + model.bodies[1].first_vertex;
  EXPECT_THAT(std::vector(strains.begin(), second), Each(0));
  EXPECT_THAT(std::vector(second, strains.end()), all_near(1));
}

}  // namespace
}  // namespace pliant
