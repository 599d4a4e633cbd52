#include <gmock/gmock.h>

#include "tests/app/cli/program.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;
using Diagnostics = Program;

TEST_F(Diagnostics, DoctorChecksTheCpuAndSaysThatCudaWentUnchecked) {
  const Outcome outcome = shell("pliant doctor");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_THAT(outcome.out, HasSubstr("cuda: none ("));
  EXPECT_THAT(outcome.out, HasSubstr("All checks passed. CUDA was not checked."));
  EXPECT_EQ(shell("pliant doctor --device cuda").status, 1);
}

TEST_F(Diagnostics, BenchSplitsAStepByStage) {
  ASSERT_EQ(shell("pliant bench shipped/drag --set frames=12 --json figures.json").status, 0);
  const nlohmann::json all = read_json("figures.json")["benchmarks"];
  ASSERT_EQ(all.size(), 1);
  double percent = 0;
  for (const nlohmann::json& figure : all["shipped/drag"])
    percent += figure["unit"] == "% of time" ? figure["value"].get<double>() : 0;
  EXPECT_THAT(percent, testing::AllOf(testing::Gt(0), testing::Le(100)));
  EXPECT_TRUE(all["shipped/drag"].contains("elastic"));
  EXPECT_EQ(all["shipped/drag"]["converged"]["value"], 100);
}

TEST_F(Diagnostics, BenchCountsIterationsToEqualError) {
  ASSERT_EQ(shell("pliant bench coarse/bar-1e6 --set 'body.bar.box.cells=[20, 3, 3]' --json bar.json").status,
            0);
  const nlohmann::json bar = read_json("bar.json")["benchmarks"]["coarse/bar-1e6"];
  EXPECT_GT(bar["Jacobi iterations"]["value"], 3 * bar["coarse iterations"]["value"].get<double>());
}

TEST_F(Diagnostics, BenchTimesAFileAndItsMemoryFollowsItsSize) {
  directory.write("bar.toml",
                  "frames = 2\n[[body]]\nname = 'bar'\nbox = { size = [4, 1, 1], cells = [40, 10, 10] }\n");
  ASSERT_EQ(shell("pliant bench bar.toml --json figures.json").status, 0);
  const nlohmann::json bar = read_json("figures.json")["benchmarks"]["bar.toml"];
  EXPECT_THAT(1e6 * bar["peak memory"]["value"].get<double>() / bar["tets"]["value"].get<double>(),
              testing::AllOf(testing::Gt(100), testing::Lt(1000)));
}

TEST_F(Diagnostics, BenchRefusesToWriteOverTheFileThatItTimes) {
  directory.write("bar.toml",
                  "frames = 2\n[[body]]\nname = 'bar'\nbox = { size = [1, 1, 1], cells = [2, 2, 2] }\n");
  EXPECT_EQ(shell("pliant bench bar.toml --json ./bar.toml").status, 2);
  EXPECT_EQ(shell("pliant run bar.toml").status, 0);
}

TEST_F(Diagnostics, BenchListsItsNamesWhenAFilterMatchesNone) {
  const Outcome outcome = shell("pliant bench nothing");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("paper/twist-mat"));
}

}  // namespace
}  // namespace pliant::test
