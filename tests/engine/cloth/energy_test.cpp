#include <gtest/gtest.h>

#include <Eigen/Eigenvalues>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "engine/compute/cpu_executor.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/solver/cloth/sheet_kernels.hpp"
#include "engine/solver/pd_cloth/stiffness_matrix.hpp"
#include "tests/support/random_vectors.hpp"

// Cloth's energies and their derivatives, against definitions, closed forms and finite differences.
namespace pliant::test {
namespace {

using Field = std::vector<glm::dvec3>;
constexpr Weave weave{.film = 100, .warp = 700, .weft = 300, .onset = 0.1F, .limit = 5000};

double defined_energy(const Mat32<double>& f) {
  Eigen::Matrix<double, 3, 2> matrix;
  matrix << f.u.x, f.v.x, f.u.y, f.v.y, f.u.z, f.v.z;
  const Eigen::Array2d strains = Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d>()
                                     .computeDirect(matrix.transpose() * matrix)
                                     .eigenvalues()
                                     .array()
                                     .sqrt() -
                                 1;
  return (weave.film * strains.square().sum() + weave.limit * (strains - weave.onset).max(0).square().sum() +
          weave.warp * square(norm(f.u) - 1) + weave.weft * square(norm(f.v) - 1)) /
         2;
}

TEST(Membrane, EnergyAndStressMatchTheDefinitionAtAnyTurnAndStretch) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Mat3<double> turn = random.rotation();
    const Mat32<double> f{turn.x + 0.4 * random.vector(), turn.y + 0.4 * random.vector()};
    const Mat32<double> df{random.vector(), random.vector()};
    const Membrane<double> membrane(weave, f);
    EXPECT_NEAR(membrane.energy(), defined_energy(f), 1e-6);
    EXPECT_NEAR(dot(membrane.stress().u, df.u) + dot(membrane.stress().v, df.v),
                first_derivative([&](double t) { return defined_energy(f + t * df); }, 1e-6), 1e-3);
  }
}

TEST(Membrane, TheSlopeGrowsAsForetoldInThePlaneAndOutOfIt) {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const Mat3<double> turn = random.rotation();
    const Mat32<double> f{turn.x + 0.005 * random.vector(), turn.y + 0.005 * random.vector()};
    const Mat32<double> df{0.01 * random.vector() + (0.2 * random.uniform()) * turn.z,
                           0.01 * random.vector() + 0.1 * turn.z};
    const auto slope = [&](double at) {
      return first_derivative([&](double t) { return defined_energy(f + (at + t) * df); }, 1e-6);
    };
    const SlopeGrowth<double> growth = Membrane<double>(weave, f).growth(df);
    EXPECT_NEAR(growth.at(1), slope(1) - slope(0),
                0.1 * (std::abs(growth.linear) + std::abs(growth.quadratic) + growth.cubic));
  }
}

TEST(Membrane, ACollapsedTriangleIsFinite) {
  for (const Mat32<float>& f : {Mat32<float>{{0, 0, 0}, {0, 0, 0}}, Mat32<float>{{1, 0, 0}, {2, 0, 0}}}) {
    const Membrane<float> membrane(weave, f);
    EXPECT_TRUE(std::isfinite(membrane.energy() + norm(membrane.stress().u) +
                              membrane.growth({{0, 1, 0}, {0, 0, 1}}).at(1)));
  }
}

/// The lane kernels on one piece of cloth, with a time step of one.
class Patch {
 public:
  explicit Patch(const std::string& body)
      : model(build_model(parse_scene("[[body]]\nkind = 'cloth'\n" + body, "test"))),
        layout(lay_out(model, model.positions())) {}

  double energy(const Field& positions) {
    start_from(positions);
    const Buffer<float> energies(exec_.memory(), sheets_.view().tiles.size);
    exec_.for_ranges("test", sheets_.view().tile_facets, SumClothEnergy{sheets_.view(), energies.span(), 0});
    const std::vector<float> tiles = energies.to_vector();
    return std::accumulate(tiles.begin(), tiles.end(), 0.0);
  }

  /// At `end`, in a step from `start`.
  Field gradient(const Field& start, const Field& end) {
    start_from(start);
    for (std::size_t i = 0; i < end.size(); ++i)
      vertices_.view().move[layout.place[i]] = to_float4(end[i] - start[i]);
    const ClothTerm term{sheets_.view(), vertices_.view().move, 1};
    for (int tile = 0; tile < term.sheets.tiles.size; ++tile) {
      const Range facets = term.sheets.tile_facets[tile];
      for (int first = facets.begin; first < facets.end; first += width<Lanes>)
        term.add_gradient(tile, Items<Lanes>{first, first + width<Lanes> - 1});
    }
    Field result;
    for (const int place : layout.place) result.push_back(to_dvec3(term.sheets.slots.total_at(place)));
    return result;
  }

  const Model model;
  const Layout layout;

 private:
  void start_from(const Field& positions) {
    vertices_.set_state({positions, positions});
    exec_.for_ranges("test", sheets_.view().tile_facets, SetStartMotion{sheets_.view(), vertices_.view()});
  }

  CpuExecutor<Lanes> exec_{1};
  Vertices vertices_{exec_.memory(), model, layout};
  Sheets sheets_{exec_.memory(), model, layout, 2 * block_size, true};
};

Field turned(Field field) {
  for (glm::dvec3& point : field) point = glm::angleAxis(2.5, glm::normalize(glm::dvec3(1, 2, 3))) * point;
  return field;
}

Field shaken(Field field, double by) {
  Random random(3);
  for (glm::dvec3& point : field)
    point += by * glm::dvec3(random.uniform(), random.uniform(), random.uniform());
  return field;
}

double largest(const Field& field) {
  return glm::length(std::ranges::max(field, {}, [](const glm::dvec3& value) { return glm::length(value); }));
}

const std::string creased =
    "box = { cells = [2, 2, 2] }\nmaterial = { warp = 3, weft = 2, shear = 1, bend = 0.1 }\n";

TEST(ClothTerm, TheGradientOfACurvedShapeMatchesFiniteDifferences) {
  Patch patch(creased);
  const Field moved = turned(shaken(patch.model.positions(), 0.08));
  const Field gradient = patch.gradient(patch.model.positions(), moved);
  for (int coordinate = 0; coordinate < 3 * std::ssize(moved); ++coordinate) {
    const auto energy = [&](double t) {
      Field probe = moved;
      probe[coordinate / 3][coordinate % 3] += t;
      return patch.energy(probe);
    };
    EXPECT_NEAR(gradient[coordinate / 3][coordinate % 3], first_derivative(energy, 2e-3),
                1e-3 * largest(gradient));
  }
}

TEST(ClothTerm, ATurnCostsNothingAndDampingOnlyResistsDeformation) {
  Patch damped(creased + "damping = 10");
  const Field rest = damped.model.positions();
  EXPECT_LT(largest(damped.gradient(rest, turned(rest))), 1e-3);

  const Field moved = shaken(rest, 0.01);
  const auto work = [&](const Field& gradient) {
    double sum = 0;
    for (std::size_t i = 0; i < rest.size(); ++i) sum += glm::dot(gradient[i], moved[i] - rest[i]);
    return sum;
  };
  const double ratio = work(damped.gradient(rest, moved)) / work(Patch(creased).gradient(rest, moved));
  EXPECT_GT(ratio, 5);
  EXPECT_LT(ratio, 11.5);  // 1 + damping / h, less the hinges' motion in the plane.
}

TEST(ClothTerm, ARolledSheetHasTheEnergyOfItsCurvature) {
  constexpr double radius = 0.5;
  Patch patch("sheet = { cells = [64, 64] }\nmaterial = { stretch = 1e-3, bend = 1 }");
  for (const double angle : {0.0, 0.3, std::numbers::pi / 4}) {
    const glm::dvec3 along(std::cos(angle), 0, std::sin(angle));
    Field rolled = patch.model.positions();
    for (glm::dvec3& point : rolled) {
      const double s = glm::dot(point, along);
      point += (radius * std::sin(s / radius) - s) * along + glm::dvec3(0, radius * std::cos(s / radius), 0);
    }
    // Alternating diagonals zigzag when rolled askew, which costs up to a third more.
    EXPECT_NEAR(patch.energy(rolled) * 2 * radius * radius, 1 + square(std::sin(2 * angle)) / 3, 0.03)
        << angle;
  }
}

TEST(StiffnessMatrix, GivesTheBendingForceOfAFlatSheet) {
  Patch patch("sheet = { cells = [5, 4] }\nmaterial = { stretch = 1e-6, bend = 1 }");
  const Field moved = shaken(patch.model.positions(), 0.05);
  const Field gradient = patch.gradient(moved, moved);
  const SparseRows matrix = stiffness_matrix(patch.model, patch.layout);
  Field in_layout(moved.size());
  for (std::size_t i = 0; i < moved.size(); ++i) in_layout[patch.layout.place[i]] = moved[i];
  for (std::size_t i = 0; i < moved.size(); ++i) {
    glm::dvec3 product(0);
    const int row = patch.layout.place[i];
    for (int entry = matrix.starts[row]; entry < matrix.starts[row + 1]; ++entry)
      product += matrix.values[entry] * in_layout[matrix.columns[entry]];
    EXPECT_LT(glm::distance(product, gradient[i]), 1e-4 * largest(gradient));
  }
}

}  // namespace
}  // namespace pliant::test
