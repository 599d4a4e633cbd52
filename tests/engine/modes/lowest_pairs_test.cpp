#include "engine/solver/pd_cloth/modes/lowest_pairs.hpp"

#include <gtest/gtest.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <numbers>

namespace pliant::modal {
namespace {

constexpr int wanted = 120;

/// Equal masses on a lattice, joined by springs. Its eigenvalues are sums of those of three chains.
struct Lattice {
  std::array<int, 3> size{1, 1, 1};
  bool clamped = false;  ///< Whether the ends of each row along x are tied to the world.
  int copies = 1;        ///< Which are not joined to each other.
  std::array<double, 3> springs{1000, 1000, 1000};
  double mass = 1e-5;

  [[nodiscard]] int count() const { return size[0] * size[1] * size[2]; }

  [[nodiscard]] Pencil pencil() const {
    const int rows = count() * copies;
    std::vector<Eigen::Triplet<double>> entries;
    for (int vertex = 0; vertex < rows; ++vertex) {
      for (int axis = 0, stride = 1; axis < 3; stride *= size[axis++]) {
        for (const int side : {-1, 1}) {
          const int place = vertex / stride % size[axis] + side;
          const bool inside = place >= 0 && place < size[axis];
          if (inside) entries.emplace_back(vertex, vertex + side * stride, -springs[axis]);
          if (inside || (clamped && axis == 0)) entries.emplace_back(vertex, vertex, springs[axis]);
        }
      }
    }
    Pencil result{Sparse(rows, rows), Sparse(rows, rows)};
    result.stiffness.setFromTriplets(entries.begin(), entries.end());
    result.mass.setIdentity();
    result.mass *= mass;
    return result;
  }

  [[nodiscard]] std::vector<double> eigenvalues() const {
    std::vector<double> values(static_cast<std::size_t>(count()) * copies);
    for (int mode = 0; mode < std::ssize(values); ++mode) {
      for (int axis = 0, stride = 1; axis < 3; stride *= size[axis++]) {
        const int tied = clamped && axis == 0 ? 1 : 0;
        const int half_waves = mode / stride % size[axis] + tied;
        values[mode] +=
            springs[axis] / mass * (2 - 2 * std::cos(std::numbers::pi * half_waves / (size[axis] + tied)));
      }
    }
    std::ranges::sort(values);
    return values;
  }
};

struct Case {
  const char* name;
  Lattice lattice;
  double tolerance;  ///< On each eigenvalue, relative.
};

class LowestPairs : public testing::TestWithParam<Case> {};

TEST_P(LowestPairs, AreOrthonormalAndNearTheClosedForm) {
  const Pencil pencil = GetParam().lattice.pencil();
  const std::vector<double> exact = GetParam().lattice.eigenvalues();
  const auto [vectors, values] = lowest_pairs(pencil, wanted);
  const int count = std::min(wanted, pencil.size());
  ASSERT_EQ(values.size(), count);

  const double rounding = 1e-5 * std::max(exact[count - 1], 1e-3 * exact.back());
  const Block<double> u = vectors.cast<double>();
  const Eigen::MatrixXd masses = u.transpose() * Block<double>(pencil.mass * u);
  const Eigen::MatrixXd stiffnesses = u.transpose() * Block<double>(pencil.stiffness * u);
  EXPECT_LE((masses - Eigen::MatrixXd::Identity(count, count)).cwiseAbs().maxCoeff(), 1e-5);
  EXPECT_LE((stiffnesses - Eigen::MatrixXd(values.asDiagonal())).cwiseAbs().maxCoeff(), rounding);
  for (int mode = 0; mode < count; ++mode) {
    ASSERT_GE(values[mode], exact[mode] - rounding) << mode;
    ASSERT_LE(values[mode], exact[mode] * (1 + GetParam().tolerance) + rounding) << mode;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Lattices, LowestPairs,
    testing::Values(Case{"OneVertex", {}, 0}, Case{"FewerVerticesThanModes", {{7, 7, 1}}, 0},
                    Case{"FewMoreVerticesThanModes", {{21, 21, 1}}, 0.1},
                    Case{"FreeSheet", {{64, 64, 1}}, 0.05}, Case{"LargeFreeSheet", {{260, 260, 1}}, 0.05},
                    Case{"ClampedSheet", {{120, 100, 1}, true}, 0.05},
                    Case{"Woven", {{150, 150, 1}, true, 1, {1000, 50, 0}}, 0.05},
                    Case{"Chain", {{20000, 1, 1}, true}, 0.05}, Case{"Cube", {{24, 24, 24}}, 0.1},
                    Case{"EqualPieces", {{40, 40, 1}, false, 10}, 0.05},
                    Case{"MorePiecesThanModes", {{3, 3, 1}, false, 1000}, 0},
                    Case{"LooseVertices", {{1, 1, 1}, false, 7000}, 0}),
    [](const auto& test) { return test.param.name; });

TEST(LowestPairs, HaveTheSameBitsOnAnyNumberOfThreads) {
  const Pencil pencil = Lattice{{90, 90, 1}}.pencil();
  const auto solve = [&] { return lowest_pairs(pencil, wanted); };
  const Eigenpairs alone = tbb::task_arena(1).execute(solve);
  const Eigenpairs shared = solve();
  EXPECT_TRUE(alone.vectors == shared.vectors);
  EXPECT_TRUE(alone.values == shared.values);
}

TEST(LowestPairs, StopWhenAsked) {
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(lowest_pairs(Lattice{{90, 90, 1}}.pencil(), wanted, source.get_token()), Stopped);
}

}  // namespace
}  // namespace pliant::modal
