#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

#include "engine/compute/executor.hpp"
#include "engine/compute/guarded_memory.hpp"
#include "engine/compute/profile.hpp"

namespace pliant {

/// The GPU's way of running kernels, on a CPU, for tests: single items in shuffled order, on guarded memory,
/// and loops that are recorded once and replayed. Results that depend on the seed show a race.
class CheckingExecutor {
 public:
  using Loop = std::vector<std::function<void()>>;
  static constexpr bool serial_ranges = false;
  static constexpr int range_size = 256;

  explicit CheckingExecutor(unsigned seed) : random_(seed) {}

  Memory& memory() { return memory_; }
  Profile& profile() { return profile_; }
  [[nodiscard]] static int threads() { return 1; }

  template <class Kernel>
  void for_each(const char* label, int count, const Kernel& kernel) {
    if (count == 0) return;
    launch<Kernel>(label, [=, this] {
      for (const int item : shuffled({0, count})) kernel(one_item<Kernel>(item));
    });
  }

  template <class Kernel>
  void for_ranges(const char* label, Span<Range> ranges, const Kernel& kernel) {
    chain(label, Pass{ranges, kernel});
  }

  template <class... Kernels>
  void chain(const char* label, const Pass<Kernels>&... passes) {
    const auto count = static_cast<int>(std::max({passes.ranges.size...}));
    if (count == 0) return;
    launch<Pass<Kernels>...>(label, [=, this] {
      for (const int index : shuffled({0, count})) (run_pass(passes, index), ...);
    });
  }

  void scan(Buffer<int>& values, int count) {
    check_not_recording();
    const GuardedMemory::Access access(memory_);
    int* first = values.span().run(0, count);
    std::exclusive_scan(first, first + count, first, 0);
  }

  void sort(Buffer<Key>& keys, Buffer<Key>& spare, int count, int low_bit, int high_bit) {
    check_not_recording();
    const GuardedMemory::Access access(memory_);
    Key* sorted = spare.span().run(0, count);
    std::copy_n(keys.span().run(0, count), count, sorted);
    std::ranges::stable_sort(sorted, sorted + count, {},
                             [&](Key key) { return key << (64 - high_bit) >> (64 - high_bit + low_bit); });
    std::swap(keys, spare);
  }

  template <class Body>
  void repeat(Loop& loop, Span<int> go, const Body& body) {
    if (loop.empty()) {
      recording_ = &loop;
      body();
      recording_ = nullptr;
    }
    const GuardedMemory::Access access(memory_);
    while (go[0] != 0) {
      for (const std::function<void()>& work : loop) work();
    }
  }

 private:
  template <class Kernel>
  void run_pass(const Pass<Kernel>& pass, int index) {
    const auto& [ranges, kernel] = pass;
    const Range range = ranges[index];
    if (is_skipped(kernel, index)) return;
    if constexpr (Reduces<Kernel>) {
      std::vector<Total<Kernel>> parts(range.end - range.begin);
      for (const int item : shuffled(range))
        parts[item - range.begin] = kernel(index, one_item<Kernel>(item));
      auto total = Total<Kernel>::zero();
      for (const Total<Kernel>& part : parts) total.include(part);
      kernel.finish(index, total);
    } else {
      for (const int item : shuffled(range)) kernel(index, one_item<Kernel>(item));
    }
  }

  template <class... Arguments>
  void launch(const char* label, const std::function<void()>& work) {
    static_assert((std::is_trivially_copyable_v<Arguments> && ...) && (sizeof(Arguments) + ...) < 4000,
                  "not a CUDA kernel's arguments");
    if (recording_ != nullptr) {
      recording_->emplace_back([=, this] { profile_.run(label, work); });
      return;
    }
    const GuardedMemory::Access access(memory_);
    profile_.run(label, work);
  }

  void check_not_recording() const {
    if (recording_ != nullptr) throw std::logic_error("a loop's body can only launch kernels");
  }

  std::vector<int> shuffled(Range range) {
    std::vector<int> items(range.end - range.begin);
    std::iota(items.begin(), items.end(), range.begin);
    std::ranges::shuffle(items, random_);
    return items;
  }

  GuardedMemory memory_;
  Profile profile_;
  std::minstd_rand random_;
  Loop* recording_ = nullptr;
};

}  // namespace pliant
