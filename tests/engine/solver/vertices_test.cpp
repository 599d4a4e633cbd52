#include "engine/solver/vertices.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

namespace pliant {
namespace {

// A compiler that drops the conversion to float and back leaves no low part.
TEST(SplitPosition, KeepsWhatAFloatLoses) {
  const glm::dvec3 position(1000.123456789, -2000.987654321, 3000.555555555);
  const auto [high, low] = split_position(position);
  EXPECT_LT(glm::distance(to_dvec3(high) + to_dvec3(low), position), 1e-10);
}

}  // namespace
}  // namespace pliant
