#pragma once

#include <concepts>
#include <type_traits>

#include "engine/compute/buffer.hpp"
#include "engine/compute/items.hpp"

// A kernel is a trivially copyable functor that holds Spans and numbers. It takes either one item, as an int,
// or Items<Real>, for lanes. An executor runs kernels in the order given:
//
//   for_each(label, count, kernel)     kernel(items) over [0, count)
//   for_ranges(label, ranges, kernel)  kernel(r, items) over each ranges[r]. Any Sums that it returns are
//                                      added in an order that depends on the ranges alone, and each range
//                                      ends with kernel.finish(r, total)
//   chain(label, passes...)            for each r, each Pass in turn over its ranges[r], as for_ranges would.
//                                      A pass sees what earlier ones wrote for the same r, and no other
//   scan(values, count)                exclusive prefix sums, in place
//   sort(keys, spare, count, low, high)  stable, by the bits [low, high); may swap the two buffers
//   repeat(loop, go, body)             while (go[0]) body()
//
// A kernel over ranges may have `skips(r)`, to leave a range out. One whose items are heavy may say by
// `cost` how many ordinary ones each is worth, and one whose ranges may be few and far longer than
// range_size says `long_ranges`. A label is "stage/kernel".
// `body` may only call the first three. It may be recorded in `loop` once and replayed ever after, so assign
// a new Loop when a buffer moves or a number that its kernels hold changes.
namespace pliant {

template <class Real, int Terms>
struct Sums {
  Real sum[Terms];
  Real peak;  ///< The largest, or zero.

  PLIANT_FN static Sums zero() {
    Sums sums;
    PLIANT_UNROLL
    for (int term = 0; term < Terms; ++term) sums.sum[term] = Real(0.0F);
    sums.peak = Real(0.0F);
    return sums;
  }

  PLIANT_FN void include(const Sums& other) {
    PLIANT_UNROLL
    for (int term = 0; term < Terms; ++term) sum[term] = sum[term] + other.sum[term];
    peak = max(peak, other.peak);
  }
};

template <class Kernel>
concept TakesOneItem = std::is_invocable_v<Kernel, int> || std::is_invocable_v<Kernel, int, int>;

/// A single item as this kernel takes it.
template <class Kernel>
PLIANT_FN auto one_item(int item) {
  if constexpr (TakesOneItem<Kernel>) {
    return item;
  } else {
    return Items<float>{item, item};
  }
}

/// What a reducing kernel's `finish` receives.
template <class Kernel>
using Total = Sums<float, Kernel::terms>;

template <class Kernel>
concept Reduces = requires {
  Kernel::terms;
};

/// A link of a chain, all of whose passes have as many ranges. It saves a launch, and a wait for all threads.
template <class Kernel>
struct Pass {
  Span<Range> ranges;
  Kernel kernel;
};

template <class Kernel>
Pass(Span<Range>, Kernel) -> Pass<Kernel>;

template <class Kernel>
PLIANT_FN bool is_skipped(const Kernel& kernel, int range) {
  if constexpr (requires { kernel.skips(range); }) {
    return kernel.skips(range);
  } else {
    return false;
  }
}

template <class E>
concept Executor = requires(E executor, Buffer<int>& values, Buffer<Key>& keys) {
  typename E::Loop;
  /// Whether one thread takes a range's items in turn, so that they may add into the same place.
  { E::serial_ranges } -> std::convertible_to<bool>;
  /// Items in a range that suit it; a multiple of the block size of Tables.
  { E::range_size } -> std::convertible_to<int>;
  { executor.memory() } -> std::same_as<Memory&>;
  executor.scan(values, 0);
  executor.sort(keys, keys, 0, 0, 0);
};

}  // namespace pliant
