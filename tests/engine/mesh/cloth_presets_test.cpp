#include <gtest/gtest.h>

#include <algorithm>

#include "engine/scene/load_scene.hpp"
#include "engine/start/parted_positions.hpp"
#include "tests/support/intersection_oracle.hpp"

namespace pliant::test {
namespace {

struct ClothScene {
  std::string name;
  int vertices;  ///< At detail 1: a third of the unknowns in the cloth paper's table, for the scenes there.
};

void PrintTo(const ClothScene& scene, std::ostream* out) { *out << scene.name; }

const std::vector<ClothScene> cloth_scenes = {
    {"cloth-twist", 121'000 / 3}, {"knot", 310'000 / 3},    {"teapots", 500'000 / 3},
    {"bridge", 678'000 / 3},      {"blender", 820'000 / 3}, {"ship", 930'000 / 3},
    {"skirt", 1'100'000 / 3},     {"drape", 4096},          {"flag", 2501},
};

double soft_vertices(const Model& model) {
  double count = 0;
  for (const Body& body : model.bodies)
    count += body.is_soft() ? static_cast<double>(body.mesh.positions.size()) : 0;
  return count;
}

class ClothPreset : public testing::TestWithParam<ClothScene> {};

TEST_P(ClothPreset, HasItsSizeAtDetailOneAndStartsApart) {
  const Model model = build_model(load_scene(GetParam().name, {"detail=1"}));
  EXPECT_NEAR(soft_vertices(model), GetParam().vertices, 0.02 * GetParam().vertices);
  EXPECT_TRUE(parted_positions(model) == model.positions());
}

TEST_P(ClothPreset, ShipsSmallTunesNoContactAndStartsApart) {
  const Model model = build_model(load_scene(GetParam().name));
  const Settings& settings = model.description.settings;
  EXPECT_EQ(settings.solver, SolverKind::pd_cloth);
  EXPECT_DOUBLE_EQ(settings.time_step, std::string(GetParam().name) == "drape" ? 1.0 / 60 : 1.0 / 120);
  EXPECT_FALSE(settings.contact.dhat || settings.contact.kappa);
  EXPECT_NEAR(soft_vertices(model), 3500, 1500);
  EXPECT_EQ(find_intersection(model, model.positions()), std::nullopt);
}

INSTANTIATE_TEST_SUITE_P(Presets, ClothPreset, testing::ValuesIn(cloth_scenes), [](const auto& test) {
  std::string name = test.param.name;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace pliant::test
