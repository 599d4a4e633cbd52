#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>

#include "tests/support/paths.hpp"

namespace pliant::test {
namespace {

/// Keeps every test program, and the programs that it starts, out of the user's own folders.
class PrivateCache : public testing::Environment {
  void SetUp() override {
    setenv("XDG_CACHE_HOME", folder_.emplace().path().c_str(), 1);
    setenv("XDG_STATE_HOME", (folder_->path() / "state").c_str(), 1);
  }
  void TearDown() override { folder_.reset(); }

  std::optional<TempDir> folder_;
};

}  // namespace

extern "C" const testing::Environment* const pliant_private_cache =
    testing::AddGlobalTestEnvironment(new PrivateCache);

}  // namespace pliant::test
