#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "engine/error.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/scene/shape_mesh.hpp"
#include "tests/engine/mesh/measures.hpp"

namespace pliant::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct ShapeCase {
  std::string name;
  Shape shape;
  int fewest_tets;      ///< From here up, the limits below hold.
  double least_angle;   ///< Degrees.
  double volume_ratio;  ///< Largest tet over smallest.
  int shells = 1;
  int holes = 0;
};

void PrintTo(const ShapeCase& shape, std::ostream* out) { *out << shape.name; }

class GeneratedShape : public testing::TestWithParam<ShapeCase> {};

TEST_P(GeneratedShape, IsSoundAndCentredAtAnyResolution) {
  for (double tets = 1; tets < 30'000; tets *= 2.3) {
    SCOPED_TRACE(tets);
    const BodyMesh mesh = solid_mesh(GetParam().shape, static_cast<int>(tets), 1);
    EXPECT_EQ(euler_characteristic(mesh), 2 * (GetParam().shells - GetParam().holes));
    EXPECT_EQ(self_intersection(mesh), std::nullopt);
    EXPECT_NEAR(enclosed_volume(mesh) / tet_volume(mesh), 1, 1e-10);
    EXPECT_LT(glm::length(bounds_of(mesh.positions).centre()), 1e-12);
    if (tets < GetParam().fewest_tets) continue;
    EXPECT_GT(least_dihedral_angle(mesh), GetParam().least_angle);
    EXPECT_LT(largest_over_smallest_tet(mesh), GetParam().volume_ratio);
    EXPECT_NEAR(static_cast<double>(mesh.tets.size()) / tets, 1, 0.3);
  }
}

INSTANTIATE_TEST_SUITE_P(Shapes, GeneratedShape,
                         testing::Values(ShapeCase{"sphere", SphereShape{}, 4000, 30, 4},
                                         ShapeCase{"letter_e", LetterEShape{}, 300, 30, 5},
                                         ShapeCase{"cylinder", CylinderShape{}, 300, 20, 3},
                                         ShapeCase{"strands", CylinderShape{0.02, 1, 4, 0.1}, 4000, 20, 3, 4},
                                         ShapeCase{"spindle", CylinderShape{.taper = 0.5}, 1000, 20, 24},
                                         ShapeCase{"thinnest_spindle", CylinderShape{.taper = 0.2}, 1000, 20,
                                                   375},
                                         ShapeCase{"hull", HullShape{}, 4000, 2, 80},
                                         ShapeCase{"teapot", TeapotShape{}, 2000, 20, 30, 1, 1},
                                         ShapeCase{"bowl", BowlShape{}, 1500, 20, 3},
                                         ShapeCase{"creature", CreatureShape{}, 2000, 25, 30}),
                         [](const auto& test) { return test.param.name; });

TEST(Shapes, FlatOnesHaveTheirExactVolumeAndArea) {
  const BodyMesh box = solid_mesh(BoxShape{{1, 2, 3}, {4, 6, 8}}, {}, 0.5);
  EXPECT_EQ(box.tets.size(), 5U * 2 * 3 * 4);
  EXPECT_NEAR(tet_volume(box), 6, 1e-12);
  EXPECT_NEAR(surface_area(box), 22, 1e-12);

  const BodyMesh letter = solid_mesh(LetterEShape{{10, 5, 2}}, 2000, 1);
  const double face = 10 + 3 + 8 + 3 + 10;
  const double outline = 2 * (10 + 5) + 2 * (7 + 5);
  EXPECT_NEAR(tet_volume(letter), face * 2, 1e-10);
  EXPECT_NEAR(surface_area(letter), 2 * face + outline * 2, 1e-10);
}

TEST(Shapes, RoundOnesApproachTheirVolumeAtSecondOrder) {
  const std::vector<std::pair<Shape, double>> exact = {
      {SphereShape{2}, 4 * pi / 3 * 8},
      {CylinderShape{0.5, 3}, pi * 0.25 * 3},
      {CylinderShape{.radius = 0.5, .length = 3, .taper = 0.4}, pi * 0.25 * 3 * (3 + 2 * 0.4 + 3 * 0.16) / 8},
      {BowlShape{1, 0.2}, 2 * pi / 3 * (1 - std::pow(0.8, 3))}};
  for (const auto& [shape, volume] : exact) {
    const double coarse_error = 1 - tet_volume(solid_mesh(shape, 4000, 1)) / volume;
    const double fine_error = 1 - tet_volume(solid_mesh(shape, 4000, 2)) / volume;
    EXPECT_LT(coarse_error, 0.03);
    EXPECT_NEAR(coarse_error / fine_error, 4, 1);
  }
}

TEST(Shapes, SpindleNarrowsSmoothlyToItsTaper) {
  const Model model =
      build_model(parse_scene("[[body]]\ncylinder = { radius = 0.3, length = 2, taper = 0.25 }", "a.toml"));
  std::map<double, double> radius_at;
  for (const glm::dvec3& p : model.bodies[0].mesh.positions)
    radius_at[p.y] = std::max(radius_at[p.y], std::hypot(p.x, p.z));
  EXPECT_EQ(radius_at.begin()->first, -1);
  EXPECT_EQ(radius_at.rbegin()->first, 1);
  for (const auto& [y, radius] : radius_at)
    EXPECT_NEAR(radius, 0.3 * (0.625 + 0.375 * std::cos(pi * y)), 1e-14);
}

TEST(Shapes, CylinderWithoutTaperHasExactlyEvenLayers) {
  std::set<double> heights;
  for (const glm::dvec3& point : solid_mesh(CylinderShape{0.1, 1.7}, {}, 1).positions)
    heights.insert(point.y);
  const auto layers = static_cast<double>(heights.size() - 1);
  double level = 0;
  for (const double height : heights) EXPECT_EQ(height, (level++ / layers - 0.5) * 1.7);
}

/// Its lattice meets the surface differently at each resolution, so many are tried.
TEST(Shapes, CreatureKeepsItsFormAtEveryResolution) {
  const double volume = tet_volume(solid_mesh(CreatureShape{3}, 50'000, 1));
  for (double tets = 2000; tets < 16'000; tets *= 1.04) {
    SCOPED_TRACE(tets);
    const BodyMesh mesh = solid_mesh(CreatureShape{3}, static_cast<int>(tets), 1);
    EXPECT_EQ(euler_characteristic(mesh), 2);
    EXPECT_EQ(self_intersection(mesh), std::nullopt);
    EXPECT_GT(least_dihedral_angle(mesh), 25);
    EXPECT_NEAR(bounds_of(mesh.positions).max.y, 1.5, 1e-12);
    EXPECT_NEAR(tet_volume(mesh) / volume, 1, 0.1);
  }
}

TEST(Shapes, ColliderIsTheSolidsBoundary) {
  const BodyMesh collider = collider_mesh(BowlShape{}, {}, 1);
  EXPECT_TRUE(collider.tets.empty());
  EXPECT_NEAR(enclosed_volume(collider), tet_volume(solid_mesh(BowlShape{}, {}, 1)), 1e-12);
}

TEST(Shapes, TooManyTetsAreRefusedBeforeTheyAreMade) {
  for (const Shape& shape : std::vector<Shape>{BoxShape{}, SphereShape{}, LetterEShape{}, CylinderShape{},
                                               BowlShape{}, CreatureShape{}, TeapotShape{}, HullShape{}}) {
    EXPECT_THAT([&] { solid_mesh(shape, {}, 100); }, ThrowsMessage<InputError>(HasSubstr("the limit is")));
  }
  EXPECT_THROW(solid_mesh(CylinderShape{1e-9, 1e6}, {}, 1), InputError);
}

TEST(Shapes, ThoseThatWouldCrossThemselvesAreRefused) {
  const auto reading = [](const std::string& shape) {
    return [=] { parse_scene("[[body]]\n" + shape, "a.toml"); };
  };
  EXPECT_THAT(reading("cylinder = { radius = 0.1, strands = 2 }"),
              ThrowsMessage<InputError>(HasSubstr("set spread above 0.1")));
  EXPECT_THAT(reading("bowl = { radius = 0.04 }"), ThrowsMessage<InputError>(HasSubstr("leaves no hollow")));
}

}  // namespace
}  // namespace pliant::test
