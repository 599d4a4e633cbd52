#include "engine/disk_cache.hpp"

#include <gtest/gtest.h>

#include "tests/support/paths.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

class OnDisk : public testing::Test {
 protected:
  [[nodiscard]] bool holds(const DiskCache& where, const std::string& key) const {
    std::vector<float> loaded_shapes;
    std::vector<int> loaded_values;
    if (!where.load(key, loaded_shapes, loaded_values)) return false;
    EXPECT_EQ(loaded_shapes, shapes);
    EXPECT_EQ(loaded_values, values);
    return true;
  }

  test::TempDir folder;
  DiskCache cache{folder.path(), 10'000};
  std::vector<float> shapes = std::vector(1000, 0.1F);
  std::vector<int> values{1, 2, 3};
};

TEST_F(OnDisk, GivesBackWhatItWasGivenUnderThatKey) {
  EXPECT_FALSE(holds(cache, "a"));
  cache.store("a", shapes, values);
  EXPECT_TRUE(holds(cache, "a"));
  fs::copy(folder.path() / "a.cache", folder.path() / "b.cache");
  EXPECT_FALSE(holds(cache, "b"));
}

TEST_F(OnDisk, IgnoresADamagedFileAndReplacesIt) {
  cache.store("a", shapes, values);
  const std::string whole = test::read_text(folder.path() / "a.cache");
  std::string flipped = whole;
  flipped.at(2000) ^= 1;
  for (const std::string& damaged :
       {flipped, whole.substr(0, 2000), whole.substr(0, whole.size() - 1), whole + "x", std::string()}) {
    folder.write("a.cache", damaged);
    EXPECT_FALSE(holds(cache, "a"));
    cache.store("a", shapes, values);
    EXPECT_TRUE(holds(cache, "a"));
  }
}

TEST_F(OnDisk, DoesWithoutADirectory) {
  for (const fs::path& directory : {folder.write("file", "") / "below", fs::path()}) {
    const DiskCache nowhere(directory);
    nowhere.store("a", shapes, values);
    EXPECT_FALSE(holds(nowhere, "a"));
  }
}

TEST_F(OnDisk, DropsWhatWasUsedLeastRecentlyAndNothingElse) {
  const fs::path other = folder.write("notes.txt", std::string(20'000, 'x'));
  int age = 2;
  for (const std::string key : {"a", "b"}) {
    cache.store(key, shapes, values);
    last_write_time(folder.path() / (key + ".cache"),
                    fs::file_time_type::clock::now() - std::chrono::hours(age--));
  }
  EXPECT_TRUE(holds(cache, "a"));
  cache.store("c", shapes, values);
  EXPECT_TRUE(holds(cache, "a"));
  EXPECT_FALSE(holds(cache, "b"));
  EXPECT_TRUE(holds(cache, "c"));
  EXPECT_TRUE(exists(other));
}

TEST(OnDiskKey, DependsOnEveryByteAndOnWhereInputsEnd) {
  const auto key = [](std::string_view a, std::string_view b) {
    return DiskCache::key({std::as_bytes(std::span(a)), std::as_bytes(std::span(b))});
  };
  EXPECT_EQ(key("ab", "c"), key("ab", "c"));
  EXPECT_NE(key("ab", "c"), key("xb", "c"));
  EXPECT_NE(key("ab", "c"), key("ab", "x"));
  EXPECT_NE(key("ab", "c"), key("a", "bc"));
}

}  // namespace
}  // namespace pliant
