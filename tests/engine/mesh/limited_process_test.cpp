#include "engine/mesh/fill/limited_process.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/support/paths.hpp"

namespace pliant::test {
namespace {

using enum ProcessOutcome;

const ProcessLimits tight_limits{std::chrono::seconds(2), std::size_t{256} << 20};

TEST(LimitedProcess, GetsItsArgumentsWholeAndItsLimits) {
  const TempDir directory;
  const std::string script = "{ echo \"$0\"; ulimit -v; ulimit -c; } > seen";
  ASSERT_EQ(run_limited("sh", {"-c", script, "a b; $c"}, directory.path(), tight_limits), succeeded);
  EXPECT_EQ(read_text(directory.path() / "seen"), "a b; $c\n262144\n0\n");
}

TEST(LimitedProcess, InheritsTheEnvironmentUnderItsOverrides) {
  const TempDir directory;
  const std::string script = "echo \"$HOME $PATH\" > seen";
  ASSERT_EQ(run_limited("sh", {"-c", script}, directory.path(), tight_limits, {{"HOME", "elsewhere"}}),
            succeeded);
  EXPECT_EQ(read_text(directory.path() / "seen"), "elsewhere " + std::string(std::getenv("PATH")) + "\n");
}

TEST(LimitedProcess, TellsItsEndsApart) {
  const TempDir directory;
  EXPECT_EQ(run_limited("false", {}, directory.path(), tight_limits), failed);
  EXPECT_EQ(run_limited("sleep", {"60"}, directory.path(), tight_limits), timed_out);
  EXPECT_EQ(run_limited("pliant-absent-program", {}, directory.path(), tight_limits), not_installed);
}

}  // namespace
}  // namespace pliant::test
