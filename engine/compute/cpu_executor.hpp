#pragma once

#include <numeric>

#include "engine/compute/executor.hpp"
#include "engine/compute/host_memory.hpp"
#include "engine/compute/profile.hpp"
#include "engine/compute/table.hpp"
#include "engine/compute/thread_pool.hpp"

namespace pliant {

/// Runs kernels on threads, with Real as their number type. How work is divided never depends on the number
/// of threads, so neither do results.
template <class Real>
class CpuExecutor {
 public:
  struct Loop {};
  static constexpr bool serial_ranges = true;
  static constexpr int range_size = 512;

  explicit CpuExecutor(int threads) : pool_(threads) {}

  Memory& memory() { return memory_; }
  Profile& profile() { return profile_; }
  [[nodiscard]] int threads() const { return pool_.threads(); }

  template <class Kernel>
  void for_each(const char* label, int count, const Kernel& kernel) {
    constexpr int chunk = std::max(256 / cost<Kernel>(), 2 * block_size);
    sizes_.assign(count / chunk, cost<Kernel>() * chunk);
    if (count % chunk > 0) sizes_.push_back(cost<Kernel>() * (count % chunk));
    profile_.run(label, [&] {
      pool_.run(sizes_, [&](int task) {
        run_items(kernel, {task * chunk, std::min(count, (task + 1) * chunk)});
      });
    });
  }

  template <class Kernel>
  void for_ranges(const char* label, Span<Range> ranges, const Kernel& kernel) {
    chain(label, Pass{ranges, kernel});
  }

  template <class... Kernels>
  void chain(const char* label, const Pass<Kernels>&... passes) {
    sizes_.resize(std::max({passes.ranges.size...}));
    for (int index = 0; index < std::ssize(sizes_); ++index) sizes_[index] = (size_of(passes, index) + ...);
    profile_.run(label, [&] { pool_.run(sizes_, [&](int index) { (run_pass(passes, index), ...); }); });
  }

  void scan(Buffer<int>& values, int count) {
    int* first = values.span().run(0, count);
    profile_.run("narrow phase/scan", [&] { std::exclusive_scan(first, first + count, first, 0); });
  }

  void sort(Buffer<Key>& keys, Buffer<Key>& spare, int count, int low_bit, int high_bit) {
    profile_.run("narrow phase/sort", [&] { pool_.sort(keys, spare, count, low_bit, high_bit); });
  }

  template <class Body>
  void repeat(Loop& /*loop*/, Span<int> go, const Body& body) {
    while (go[0] != 0) body();
  }

 private:
  template <class Kernel>
  using Number = std::conditional_t<TakesOneItem<Kernel>, float, Real>;

  template <class Kernel>
  static constexpr int cost() {
    if constexpr (requires { Kernel::cost; }) return Kernel::cost;
    return 1;
  }

  template <class Kernel>
  PLIANT_FN static auto items_from(int first, int end) {
    if constexpr (TakesOneItem<Kernel>) {
      return first;
    } else {
      return Items<Real>{first, std::min(first + width<Real>, end) - 1};
    }
  }

  // These two work on a copy, which no store can alias, so that its fields stay in registers. They call it
  // directly: the compiler optimises a kernel anew in every function that wraps it.
  template <class Kernel, class... Index>
  [[gnu::noinline]] static void run_items(const Kernel& shared, Range range, Index... index) {
    const Kernel kernel = shared;
    for (int first = range.begin; first < range.end; first += width<Number<Kernel>>) {
      kernel(index..., items_from<Kernel>(first, range.end));
    }
  }

  template <class Kernel>
  [[gnu::noinline]] static void reduce_items(const Kernel& shared, Range range, int index) {
    const Kernel kernel = shared;
    auto total = Sums<Number<Kernel>, Kernel::terms>::zero();
    for (int first = range.begin; first < range.end; first += width<Number<Kernel>>) {
      const auto items = items_from<Kernel>(first, range.end);
      total.include(without_spare_lanes(kernel(index, items), items));
    }
    kernel.finish(index, across_lanes(total));
  }

  template <class Kernel>
  static int size_of(const Pass<Kernel>& pass, int index) {
    if (is_skipped(pass.kernel, index)) return 0;
    return cost<Kernel>() * (pass.ranges[index].end - pass.ranges[index].begin);
  }

  template <class Kernel>
  static void run_pass(const Pass<Kernel>& pass, int index) {
    if (is_skipped(pass.kernel, index)) return;
    if constexpr (Reduces<Kernel>) {
      reduce_items(pass.kernel, pass.ranges[index], index);
    } else {
      run_items(pass.kernel, pass.ranges[index], index);
    }
  }

  template <class Value, int Terms, class AnyItems>
  PLIANT_FN static Sums<Value, Terms> without_spare_lanes(Sums<Value, Terms> sums, AnyItems items) {
    if constexpr (width<Value> != 1) {
      if (items.last - items.first + 1 < width<Value>) [[unlikely]] {
        PLIANT_UNROLL
        for (int term = 0; term < Terms; ++term) sums.sum[term] = where(items.in_use(), sums.sum[term]);
      }
    }
    return sums;
  }

  template <class Value, int Terms>
  PLIANT_FN static Sums<float, Terms> across_lanes(const Sums<Value, Terms>& sums) {
    if constexpr (width<Value> == 1) {
      return sums;
    } else {
      Sums<float, Terms> total;
      PLIANT_UNROLL
      for (int term = 0; term < Terms; ++term) total.sum[term] = xsimd::hadd(sums.sum[term]);
      float peaks[width<Value>];
      sums.peak.store_unaligned(peaks);
      total.peak = std::ranges::max(peaks);
      return total;
    }
  }

  HostMemory memory_;
  ThreadPool pool_;
  Profile profile_;
  std::vector<int> sizes_;  ///< Of the tasks of a launch.
};

}  // namespace pliant
