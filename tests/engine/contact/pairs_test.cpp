#include <gtest/gtest.h>

#include "engine/contact/barrier.hpp"
#include "tests/engine/contact/four_points.hpp"
#include "tests/support/random_vectors.hpp"

namespace pliant::test {
namespace {

/// The least of a convex function over [0, high], by ternary search.
template <class Function>
double least(const Function& f, double high) {
  double low = 0;
  for (int round = 0; round < 60; ++round) {
    const double third = (high - low) / 3;
    f(low + third) < f(high - third) ? high -= third : low += third;
  }
  return f(low);
}

double searched_distance(const Points& x, bool edges) {
  return least(
      [&](double s) {
        return least(
            [&](double t) {
              return edges ? norm(x[0] + s * (x[1] - x[0]) - (x[2] + t * (x[3] - x[2])))
                           : norm(x[0] - (x[1] + s * (x[2] - x[1]) + t * (x[3] - x[1])));
            },
            edges ? 1 : 1 - s);
      },
      1);
}

Points random_points(Random& random, int trial) {
  Points x = {random.vector(), random.vector(), random.vector(), random.vector()};
  if (trial % 5 == 0)
    x[3] = x[2] + random.uniform() * (trial % 2 == 0 ? x[1] - x[0] : x[2] - x[1]);  // Parallel, or flat.
  if (trial % 7 == 0) x[3] = x[2];
  return x;
}

TEST(ClosestPoints, MatchASearchForOrdinaryAndDegeneratePairs) {
  Random random(1);
  for (int trial = 0; trial < 600; ++trial) {
    const bool edges = trial % 2 == 0;
    const Points x = random_points(random, trial);
    const double distance = searched_distance(x, edges);
    const PairGeometry<double> pair = geometry<double>(x, edges);
    const ClosestPoints<double> closest = closest_points(pair);
    const Vec4<double> c = pair.weights(closest.s, closest.t);
    ASSERT_NEAR(closest.gap, distance, 1e-7) << trial;
    ASSERT_LT(norm(c.xyz.x * x[0] + c.xyz.y * x[1] + c.xyz.z * x[2] + c.w * x[3] - distance * closest.normal),
              1e-6);
    ASSERT_NEAR(closest_points(geometry<float>(x, edges)).gap, distance, 2e-5) << trial;
  }
}

TEST(ClosestPoints, ResolveATinyGapBesideALongEdgeInSinglePrecision) {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const Mat3<double> turn = random.rotation();
    const Vec point{random.uniform(-9, 9), 1e-3, random.uniform(-1e-3, 1e-3)};
    const Points x = {turn * point, turn * Vec{-10, 0, 0}, turn * Vec{10, 0, 0}, turn * Vec{0, 0, 10}};
    const double distance = std::hypot(point.y, std::min(point.z, 0.0));
    const float gap = closest_points(geometry<float>(x, false)).gap;
    ASSERT_LT(gap, distance + 1e-5);
    ASSERT_GT(gap, distance / 2);
  }
}

TEST(Advance, KeepsItsGapAlongRandomPathsAndRaisesNoFalseAlarm) {
  constexpr double kept = 0.02;
  Random random(3);
  int hits = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const bool edges = trial % 2 == 0;
    const Points from = random_points(random, trial);
    const Points to = random_points(random, trial);
    const auto distance_at = [&](double t) {
      Points x;
      for (int i = 0; i < 4; ++i) x[i] = from[i] + t * (to[i] - from[i]);
      return closest_points(geometry<double>(x, edges)).gap;
    };
    const Approach<float> result = approach<float>(from, to, edges, kept);
    const double level = std::min(kept, distance_at(0));
    const double end = result.hit ? result.safe_until : 1;
    double nearest = 1e9;
    for (int i = 0; i <= 400; ++i) {
      ASSERT_GT(distance_at(end * i / 400), 0.499 * level) << trial;
      nearest = std::min(nearest, distance_at(i / 400.0));
    }
    ASSERT_GT(distance_at(end), 0.999 * level) << trial;
    ASSERT_TRUE(!result.hit || nearest < level) << trial;
    hits += result.hit ? 1 : 0;
  }
  EXPECT_GT(hits, 100);
}

TEST(Barrier, MatchesItsFormulaAndFiniteDifferencesOnBothSidesOfTheFloor) {
  const Barrier<double> barrier{0.02, 3 * 0.02, 0.25};
  for (double gap = -0.0107; gap < 0.03; gap += 0.001) {
    const auto energy = [&](double t) { return barrier.at(gap + t).energy; };
    EXPECT_NEAR(barrier.at(gap).push, -first_derivative(energy, 1e-7), 1e-7);
    EXPECT_NEAR(barrier.at(gap).stiffness, second_derivative(energy, 1e-6), 1e-3);
    if (gap > 0.005) {
      EXPECT_NEAR(energy(0), gap < 0.02 ? -3 * std::pow(gap - 0.02, 2) * std::log(gap / 0.02) : 0, 1e-12);
    }
  }
}

}  // namespace
}  // namespace pliant::test
