#include "engine/solver/pd_cloth/modes/cache.hpp"

#include <gtest/gtest.h>

#include "tests/support/paths.hpp"

namespace pliant::modal {
namespace {

namespace fs = std::filesystem;

class ModeCache : public testing::Test {
 protected:
  [[nodiscard]] bool holds(const Cache& where, const std::string& key) const {
    Modes loaded{std::vector<float>(modes.shapes.size()), std::vector<float>(modes.eigenvalues.size())};
    if (!where.load(key, loaded)) return false;
    EXPECT_EQ(loaded.shapes, modes.shapes);
    EXPECT_EQ(loaded.eigenvalues, modes.eigenvalues);
    return true;
  }

  test::TempDir folder;
  Cache cache{folder.path(), 10'000};
  Modes modes{std::vector<float>(1000, 0.1F), {1, 2, 3}};
};

TEST_F(ModeCache, GivesBackWhatItWasGivenUnderThatKey) {
  EXPECT_FALSE(holds(cache, "a"));
  cache.store("a", modes);
  EXPECT_TRUE(holds(cache, "a"));
  fs::copy(folder.path() / "a.modes", folder.path() / "b.modes");
  EXPECT_FALSE(holds(cache, "b"));
}

TEST_F(ModeCache, IgnoresADamagedFileAndReplacesIt) {
  cache.store("a", modes);
  const std::string whole = test::read_text(folder.path() / "a.modes");
  std::string flipped = whole;
  flipped[2000] ^= 1;
  for (const std::string& damaged :
       {flipped, whole.substr(0, 2000), whole.substr(0, whole.size() - 1), whole + "x", std::string()}) {
    folder.write("a.modes", damaged);
    EXPECT_FALSE(holds(cache, "a"));
    cache.store("a", modes);
    EXPECT_TRUE(holds(cache, "a"));
  }
}

TEST_F(ModeCache, DoesWithoutADirectory) {
  for (const fs::path& directory : {folder.write("file", "") / "below", fs::path()}) {
    const Cache nowhere(directory);
    nowhere.store("a", modes);
    EXPECT_FALSE(holds(nowhere, "a"));
  }
}

TEST_F(ModeCache, DropsWhatWasUsedLeastRecentlyAndNothingElse) {
  const fs::path other = folder.write("notes.txt", std::string(20'000, 'x'));
  int age = 2;
  for (const std::string key : {"a", "b"}) {
    cache.store(key, modes);
    last_write_time(folder.path() / (key + ".modes"),
                    fs::file_time_type::clock::now() - std::chrono::hours(age--));
  }
  EXPECT_TRUE(holds(cache, "a"));
  cache.store("c", modes);
  EXPECT_TRUE(holds(cache, "a"));
  EXPECT_FALSE(holds(cache, "b"));
  EXPECT_TRUE(holds(cache, "c"));
  EXPECT_TRUE(exists(other));
}

TEST(ModeCacheKey, DependsOnEveryByteAndOnWhereInputsEnd) {
  const auto key = [](std::string_view a, std::string_view b) {
    return Cache::key({std::as_bytes(std::span(a)), std::as_bytes(std::span(b))});
  };
  EXPECT_EQ(key("ab", "c"), key("ab", "c"));
  EXPECT_NE(key("ab", "c"), key("xb", "c"));
  EXPECT_NE(key("ab", "c"), key("ab", "x"));
  EXPECT_NE(key("ab", "c"), key("a", "bc"));
}

}  // namespace
}  // namespace pliant::modal
