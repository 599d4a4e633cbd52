#include <gtest/gtest.h>

#include <set>

#include "app/bench/benchmark.hpp"

namespace pliant {
namespace {

TEST(TimeSteps, NoCountHasTheNameOfAStageWhichWouldReplaceItInTheJson) {
  const BenchContext context{make_cpu_device(1), {"frames=11", "detail=0.1"}};
  std::set<std::string> names;
  for (const Figure& figure : time_steps([&] { return context.preset("drape"); }, context.device))
    EXPECT_TRUE(names.insert(figure.name).second) << figure.name;
  EXPECT_TRUE(names.contains("vertices") && names.contains("soft vertices"));
}

}  // namespace
}  // namespace pliant
