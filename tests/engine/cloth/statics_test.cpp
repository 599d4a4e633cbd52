#include <fmt/core.h>

#include "engine/mesh/bounds.hpp"
#include "engine/scene/load_scene.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_vectors.hpp"
#include "tests/support/scene_run.hpp"

// Cloth at rest, against closed forms. Settings are the defaults.
namespace pliant::test {
namespace {

constexpr double weight = 0.2 * 9.81;  // Of the default cloth, N/m².

/// A strip 0.1 m long from x = 0, with two more columns behind that for the clamp. `jitter` moves the inner
/// vertices by up to that much of a cell, and then the diagonals are random too.
std::string strip_obj(double jitter) {
  constexpr int columns = 42;
  constexpr int rows = 6;
  constexpr double cell = 0.1 / (columns - 2);
  Random random(4);
  std::string text;
  for (int column = 0; column <= columns; ++column) {
    for (int row = 0; row <= rows; ++row) {
      const double x = column - 2 + (column > 2 && column < columns ? jitter * random.uniform() : 0);
      const double z = row + (row > 0 && row < rows ? jitter * random.uniform() : 0);
      text += fmt::format("v {} 0 {}\n", cell * x, cell * z);
      if (column == 0 || row == 0) continue;
      const int c = column * (rows + 1) + row + 1;
      const int b = c - rows - 1;
      const bool rising = jitter > 0 ? random.uniform() > 0 : (column + row) % 2 == 0;
      text +=
          fmt::format("f {} {} {}\nf {} {} {}\n", b - 1, b, rising ? c : c - 1, c, c - 1, rising ? b - 1 : b);
    }
  }
  return text;
}

struct Elastica {
  double gamma, drop_over_reach;
};

class ClampedStrip : public testing::TestWithParam<Elastica> {
 protected:
  static double error(double jitter) {
    TempDir folder;
    folder.write("strip.obj", strip_obj(jitter));
    const auto scene = folder.write("strip.toml", fmt::format(R"(
frames = 800
[[body]]
kind = "cloth"
mesh = "strip.obj"
material = {{ bend = {} }}
handle = [{{ region = {{ min = [-1, -1, -1], max = [1e-6, 1, 1] }} }}]
)",
                                                              weight * 1e-3 / GetParam().gamma));
    SceneRun run(load_scene(scene.string()));
    run.finish();
    const glm::dvec3 tip = run.positions(0).back();
    const double error = -tip.y / tip.x / GetParam().drop_over_reach - 1;
    fmt::print("H/W is off by {:.1f}%\n", 100 * error);
    return std::abs(error);
  }
};

TEST_P(ClampedStrip, FollowsTheElastica) { EXPECT_LT(error(0), 0.05); }
TEST_P(ClampedStrip, FollowsTheElasticaOnAnIrregularMesh) { EXPECT_LT(error(0.3), 0.1); }

INSTANTIATE_TEST_SUITE_P(Gamma, ClampedStrip,
                         testing::Values(Elastica{1, 0.124562}, Elastica{10, 1.066802},
                                         Elastica{100, 5.888105}));

/// By how much a strip a metre long lengthens, hanging along its warp or its weft. Its top must bear its
/// weight.
double sag(const std::string& material, bool along_warp, int cells = 16, bool local_global = false) {
  SceneRun run(fmt::format(R"(
local_global = {}
[[body]]
sheet = {{ size = {}, cells = [{}, {}] }}
rotate = {}
damping = 0.1
material = {{ {} }}
handle = [{{ region = {{ min = [-1, 0.4999, -1], max = [1, 1, 1] }} }}]
)",
                           local_global, along_warp ? "[1, 0.25]" : "[0.25, 1]",
                           along_warp ? cells : cells / 4, along_warp ? cells / 4 : cells,
                           along_warp ? "[0, 0, 90]" : "[90, 0, 0]", material));
  EXPECT_NEAR(run.finish().handles[0].force.y, weight / 4, 0.01 * weight / 4);
  return -0.5 - bounds_of(run.positions(0)).min.y;
}

TEST(HangingStrip, StretchesAsItsStiffnessSaysOnAnyMeshAndWithEitherIteration) {
  for (const double stiffness : {20.0, 1000.0}) {
    const std::string material = fmt::format("stretch = {}", stiffness);
    for (const double found : {sag(material, true), sag(material, true, 48), sag(material, true, 16, true)})
      EXPECT_NEAR(found * 2 * stiffness / weight, 1, 0.02) << stiffness;
  }
}

TEST(HangingStrip, WarpAndWeftHaveTheirOwnStiffness) {
  const std::string woven = "warp = 400, weft = 100, shear = 20";
  EXPECT_NEAR(sag(woven, true) * 2 * 400 / weight, 1, 0.02);
  EXPECT_NEAR(sag(woven, false) * 2 * 100 / weight, 1, 0.02);
}

TEST(HangingStrip, StopsAtItsStrainLimit) {
  EXPECT_GT(sag("stretch = 4", true), 0.2);
  const double limited = sag("stretch = 4, strain_limit = 0.05", true);
  EXPECT_GT(limited, 0.03);
  EXPECT_LT(limited, 0.05);
}

TEST(Balloon, SwellsAsLaplaceSaysAndGoesNowhere) {
  SceneRun run(R"(
gravity = [0, 0, 0]
frames = 60
[[body]]
kind = "cloth"
sphere = { radius = 0.2 }
tets = 8000
pressure = 100
material = { stretch = 100 }
)");
  const glm::dvec3 centre = run.centre_of_mass();
  run.finish();
  double radius = 0;
  for (const glm::dvec3& point : run.positions(0))
    radius += glm::distance(point, centre) / run.model().vertex_count;
  EXPECT_NEAR(radius / 0.2 - 1, 100 * 0.2 / 2 / 100, 0.01);
  EXPECT_LT(glm::distance(run.centre_of_mass(), centre), 1e-3);
}

TEST(Seam, DrawsPanelsTogetherAndCarriesALoad) {
  SceneRun run(R"(
frames = 150
[air]
[[body]]
name = "upper"
sheet = { size = [0.3, 0.3], cells = [6, 6] }
rotate = [90, 0, 0]
handle = [{ region = { min = [-1, 0.149, -1], max = [1, 1, 1] } }]
[[body]]
name = "lower"
sheet = { size = [0.3, 0.3], cells = [9, 9] }
rotate = [90, 0, 0]
position = [0, -0.5, 0]
[[body.seam]]
to = "upper"
region = { min = [-1, -0.351, -1], max = [1, 0, 1] }
to_region = { min = [-1, -1, -1], max = [1, -0.149, 1] }
time = 0.5
)");
  run.step(25);
  EXPECT_NEAR(bounds_of(run.positions(1)).max.y, -0.25, 0.005);
  EXPECT_NEAR(run.finish().handles[0].force.y, 0.18 * weight, 0.02 * 0.18 * weight);
  EXPECT_NEAR(bounds_of(run.positions(1)).max.y, -0.15, 0.005);
}

TEST(Hammock, CarriesASolidAndSagsUnderIt) {
  SceneRun run(R"(
frames = 250
[[body]]
sheet = { size = [0.6, 0.6], cells = [12, 12] }
damping = 0.1
handle = [{ region = { min = [-1, -1, -1], max = [-0.299, 1, 1] } }, { region = { min = [0.299, -1, -1], max = [1, 1, 1] } }]
[[body]]
box = { size = [0.1, 0.1, 0.1], cells = [2, 2, 2] }
position = [0, 0.07, 0]
damping = 0.05
)");
  const StepReport& report = run.finish();
  EXPECT_NEAR(report.contact_forces[1].y, 9.81, 0.2);
  EXPECT_NEAR(report.handles[0].force.y + report.handles[1].force.y, 9.81 + 0.36 * weight, 0.2);
  EXPECT_LT(run.centre_of_mass(1).y, 0.01);
}

}  // namespace
}  // namespace pliant::test
