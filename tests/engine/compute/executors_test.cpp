#include <gtest/gtest.h>

#include "engine/compute/checking_executor.hpp"
#include "engine/compute/cpu_executor.hpp"

namespace pliant {
namespace {

struct Swizzle {
  Span<Float4> values;

  template <class Real>
  void operator()(Items<Real> items) const {
    const Vec4<Real> v = items.load(values);
    items.store(values, {{v.w, v.xyz.x + 1.0F, v.xyz.y}, v.xyz.z});
  }
};

struct SumRanges {
  static constexpr int terms = 2;
  Span<Float4> values, totals;

  [[nodiscard]] static bool skips(int range) { return range == 1; }
  template <class Real>
  Sums<Real, terms> operator()(int /*range*/, Items<Real> items) const {
    return {{items.load(values).xyz.x, Real(1.0F)}, items.load(values).w};
  }
  void finish(int range, const Sums<float, terms>& total) const {
    totals[range] = {total.sum[0], total.sum[1], total.peak, 0};
  }
};

/// Over the items that SumRanges has just added up.
struct ShareOut {
  Span<Float4> values, totals;

  void operator()(int range, int item) const { values[item].y = values[item].x / totals[range].x; }
};

struct CountDown {
  Span<int> go, total;
  int amount;

  void operator()(int /*item*/) const {
    --go[0];
    total[0] += amount;
  }
};

template <class Exec>
class Executors : public testing::Test {
 protected:
  Exec exec{2};

  Buffer<Float4> numbered(int count) {
    std::vector<Float4> values(count);
    for (int i = 0; i < count; ++i) values[i] = {static_cast<float>(i), 0.5F, -2, static_cast<float>(i % 7)};
    return {exec.memory(), values};
  }
};
using All = testing::Types<CpuExecutor<Lanes>, CpuExecutor<float>, CheckingExecutor>;
TYPED_TEST_SUITE(Executors, All, );

TYPED_TEST(Executors, ForEachVisitsEveryItemOnceAndNoOther) {
  for (const int count : {0, 1, 13, 2051}) {
    const Buffer<Float4> values = this->numbered(count + 1);
    this->exec.for_each("test/swizzle", count, Swizzle{values.span()});
    const std::vector<Float4> result = values.to_vector();
    for (int i = 0; i < count; ++i) {
      ASSERT_EQ((std::array{result[i].x, result[i].y, result[i].z, result[i].w}),
                (std::array{static_cast<float>(i % 7), static_cast<float>(i + 1), 0.5F, -2.0F}));
    }
    EXPECT_EQ(result[count].y, 0.5F);
  }
}

TYPED_TEST(Executors, ReduceSumsRaggedAndEmptyRangesAndHonoursSkips) {
  const Buffer<Float4> values = this->numbered(2000);
  const Buffer<Range> ranges(this->exec.memory(), {{3, 6}, {0, 9}, {9, 9}, {1, 2000}});
  const Buffer<Float4> totals = this->numbered(4);
  this->exec.for_ranges("test/sum", ranges.span(), SumRanges{values.span(), totals.span()});
  const auto total = [&](int range) {
    return std::array{totals.read(range).x, totals.read(range).y, totals.read(range).z};
  };
  EXPECT_EQ(total(0), (std::array{12.0F, 3.0F, 5.0F}));
  EXPECT_EQ(total(1), (std::array{1.0F, 0.5F, -2.0F}));
  EXPECT_EQ(total(2), (std::array{0.0F, 0.0F, 0.0F}));
  EXPECT_EQ(total(3), (std::array{1999000.0F, 1999.0F, 6.0F}));
}

TYPED_TEST(Executors, APassOfAChainSeesWhatTheOneBeforeMadeOfItsRange) {
  const Buffer<Float4> values = this->numbered(2000);
  const Buffer<Range> ranges(this->exec.memory(), {{3, 6}, {6, 9}, {9, 2000}});
  const Buffer<Float4> totals = this->numbered(3);
  this->exec.chain("test/shares", Pass{ranges.span(), SumRanges{values.span(), totals.span()}},
                   Pass{ranges.span(), ShareOut{values.span(), totals.span()}});
  EXPECT_EQ(values.read(3).y, 0.25F);
  EXPECT_EQ(values.read(7).y, 7);  // Only the first pass skips that range.
  EXPECT_EQ(values.read(1000).y, 1000.0F / (1999000 - 36));
}

TYPED_TEST(Executors, SortIsStableOnItsBitsAndScanIsExclusive) {
  std::mt19937_64 random(1);
  for (const int count : {0, 1, 100, 40000}) {
    std::vector<Key> expected(count);
    std::ranges::generate(expected, std::ref(random));
    Buffer<Key> keys(this->exec.memory(), expected);
    Buffer<Key> spare(this->exec.memory(), count);
    this->exec.sort(keys, spare, count, 32, 45);
    std::ranges::stable_sort(expected, {}, [](Key key) { return (key >> 32U) % 8192; });
    EXPECT_EQ(keys.to_vector(), expected);
  }
  Buffer<int> values(this->exec.memory(), {3, 0, 2, 9, 7});
  this->exec.scan(values, 4);
  EXPECT_EQ(values.to_vector(), (std::vector{0, 3, 3, 5, 7}));
}

TYPED_TEST(Executors, RepeatTestsBeforeEachPass) {
  Buffer<int> go(this->exec.memory(), std::vector{0});
  const Buffer<int> total(this->exec.memory(), std::vector{0});
  typename TypeParam::Loop loop{};
  for (const int passes : {0, 3, 2}) {
    go.upload(std::vector{passes});
    this->exec.repeat(loop, go.span(), [&] {
      this->exec.for_each("test/count", 1, CountDown{go.span(), total.span(), 10});
    });
  }
  EXPECT_EQ(total.read(), 50);
}

TEST(CheckingExecutorDeathTest, HostCodeCannotTouchBuffersAndFreshOnesArePoisoned) {
  CheckingExecutor exec(1);
  const Buffer<float> values(exec.memory(), 4);
  EXPECT_TRUE(std::isnan(values.read(3)));
  EXPECT_DEATH(*static_cast<volatile float*>(values.span().data) = 1, "");
}

}  // namespace
}  // namespace pliant
