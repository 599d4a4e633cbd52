#pragma once

#include <bit>

#include "engine/compute/float4.hpp"

#ifndef __CUDACC__
#include "engine/compute/transpose.hpp"
#endif

// How a kernel reads and writes the items that one Real holds, whatever their number.
namespace pliant {

/// The Float4s that source(lane) returns, one in each lane.
template <class Real, class Source>
PLIANT_FN Vec4<Real> gather_lanes(const Source& source) {
#ifndef __CUDACC__
  if constexpr (width<Real> != 1) {
    return shuffle::to_lanes(source);
  } else
#endif
  {
    const Float4 value = source(0);
    return {{value.x, value.y, value.z}, value.w};
  }
}

/// Calls sink(lane, Float4) for each lane in turn.
template <class Real, class Sink>
PLIANT_FN void scatter_lanes(const Vec4<Real>& value, const Sink& sink) {
#ifndef __CUDACC__
  if constexpr (width<Real> != 1) {
    shuffle::from_lanes(value, sink);
  } else
#endif
  {
    sink(0, Float4{float(value.xyz.x), float(value.xyz.y), float(value.xyz.z), float(value.w)});
  }
}

/// Calls visit(lane) where the mask is true.
template <class Real, class Visit>
PLIANT_FN void for_true_lanes(const Mask<Real>& mask, const Visit& visit) {
#ifndef __CUDACC__
  if constexpr (width<Real> != 1) {
    for (unsigned bits = shuffle::true_lanes(mask); bits != 0; bits &= bits - 1)
      visit(std::countr_zero(bits));
  } else
#endif
  {
    if (mask) visit(0);
  }
}

/// Consecutive floats, one in each lane.
template <class Real>
PLIANT_FN Real load_run(Span<float> values, long first) {
  if constexpr (width<Real> == 1) {
    return values[first];
  } else {
    return Real::load_unaligned(values.run(first, width<Real>));
  }
}

template <class Real>
PLIANT_FN void store_run(Span<float> values, long first, const Real& value) {
  if constexpr (width<Real> == 1) {
    values[first] = static_cast<float>(value);
  } else {
    value.store_unaligned(values.run(first, width<Real>));
  }
}

/// Consecutive items, one in each lane. Spare lanes repeat the last item, so they compute what it does.
template <class Real>
struct Items {
  int first, last;

  PLIANT_FN int operator[](int lane) const { return min(first + lane, last); }

  /// source(item) returns a Float4.
  template <class Source>
  [[nodiscard]] PLIANT_FN Vec4<Real> gather(const Source& source) const {
    return gather_lanes<Real>([&](int lane) PLIANT_LAMBDA { return source((*this)[lane]); });
  }

  /// Calls sink(item, Float4); the last item may come more than once.
  template <class Sink>
  PLIANT_FN void scatter(const Vec4<Real>& value, const Sink& sink) const {
    scatter_lanes(value, [&](int lane, const Float4& row) PLIANT_LAMBDA { sink((*this)[lane], row); });
  }

  [[nodiscard]] PLIANT_FN Vec4<Real> load(Span<Float4> values) const {
    return gather([&](int item) PLIANT_LAMBDA { return values[item]; });
  }

  template <class Record>
  [[nodiscard]] PLIANT_FN Vec4<Real> load(Span<Record> records, Float4 Record::*field) const {
    return gather([&](int item) PLIANT_LAMBDA { return records[item].*field; });
  }

  PLIANT_FN void store(Span<Float4> values, const Vec4<Real>& value) const {
    scatter(value, [&](int item, const Float4& row) PLIANT_LAMBDA { values[item] = row; });
  }

  template <class Record>
  PLIANT_FN void store(Span<Record> records, Float4 Record::*field, const Vec4<Real>& value) const {
    scatter(value, [&](int item, const Float4& row) PLIANT_LAMBDA { records[item].*field = row; });
  }

  /// True in the lanes that count on from `first` to less than `end`.
  [[nodiscard]] PLIANT_FN Mask<Real> before(int end) const {
    if constexpr (width<Real> == 1) {
      return first < end;
    } else {
      constexpr float lanes[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
      return Real::load_unaligned(lanes) < Real(static_cast<float>(end - first));
    }
  }

  /// False in spare lanes.
  [[nodiscard]] PLIANT_FN Mask<Real> in_use() const { return before(last + 1); }
};

}  // namespace pliant
