#include <fmt/core.h>
#include <gtest/gtest.h>

#include <fstream>
#include <limits>

#include "tests/engine/contact/four_points.hpp"
#include "tests/support/paths.hpp"

namespace pliant::test {
namespace {

struct Query {
  std::array<Points, 2> ends;
  bool collides = false;
};

/// Eight lines make a query. Each has three fractions, and the answer.
std::vector<Query> read_queries(const std::filesystem::path& path) {
  std::vector<Query> queries;
  std::ifstream input(path);
  std::array<double, 7> row{};
  int line = 0;
  for (; input >> row[0]; ++line) {
    for (int column = 1; column < 7; ++column) input.ignore() >> row[column];
    if (!input) ADD_FAILURE() << path << " is cut short";
    if (line % 8 == 0) queries.push_back({{}, row[6] != 0});
    queries.back().ends[line / 4 % 2][line % 4] = {row[0] / row[1], row[2] / row[3], row[4] / row[5]};
  }
  EXPECT_TRUE(input.eof() && line % 8 == 0) << path << ':' << line + 1 << " is not part of a query";
  return queries;
}

/// With the gap that MovingPairs keeps against rounding, for double precision.
bool is_hit(const Query& query, bool edges) {
  const auto& [from, to] = query.ends;
  const double size = std::max(geometry<double>(from, edges).size(), geometry<double>(to, edges).size());
  const double rounding = size * 4 * std::numeric_limits<double>::epsilon();
  return approach(from, to, edges, 2 * rounding).hit;
}

TEST(Advance, ccd_queries) {
  if (!exists(data_path("ccd"))) GTEST_SKIP() << "no " << data_path("ccd");
  int collisions = 0;
  int others = 0;
  int false_alarms = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(data_path("ccd"))) {
    if (file.path().extension() != ".csv") continue;
    const bool edges =
        relative(file.path(), data_path("ccd")).string().find("edge-edge") != std::string::npos;
    int number = 0;
    for (const Query& query : read_queries(file.path())) {
      ++number;
      const bool hit = is_hit(query, edges);
      EXPECT_TRUE(hit || !query.collides) << "missed query " << number << " of " << file.path();
      ++(query.collides ? collisions : others);
      if (hit && !query.collides) ++false_alarms;
    }
  }
  ASSERT_GT(collisions + others, 0) << "no queries under " << data_path("ccd");
  fmt::print("{} collisions; false-alarm rate {:.1f}% ({} of {} other queries)\n", collisions,
             100.0 * false_alarms / std::max(others, 1), false_alarms, others);
  EXPECT_LE(2 * false_alarms, others);
}

}  // namespace
}  // namespace pliant::test
