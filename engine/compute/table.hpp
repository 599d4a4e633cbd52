#pragma once

#include "engine/compute/items.hpp"
#include "engine/compute/mat3.hpp"

namespace pliant {

/// Items in a block of a Table: a multiple of every width of Lanes.
inline constexpr int block_size = 16;

constexpr int round_up_to_block(int count) { return (count + block_size - 1) / block_size * block_size; }

/// Records of `Fields` values, kept in blocks field by field, so that lanes and GPU threads read them without
/// shuffles. Kernels must run over whole blocks.
template <class T, int Fields>
struct Table {
  Span<T> values;

  PLIANT_FN static long index(int item, int field) {
    const int place = item & (block_size - 1);
    return static_cast<long>(item - place) * Fields + place + field * block_size;
  }

  template <class Real>
  [[nodiscard]] PLIANT_FN const T* lanes(Items<Real> items, int field) const {
    return values.run(index(items.first, field), width<Real>);
  }

  template <class Real>
  [[nodiscard]] PLIANT_FN Real load(Items<Real> items, int field) const {
    return load_run<Real>(values, index(items.first, field));
  }

  /// Asks the cache for the block that lies `blocks` ahead, if the items are the first of theirs.
  template <class Real>
  PLIANT_FN void prefetch([[maybe_unused]] Items<Real> items, [[maybe_unused]] int blocks) const {
#ifndef __CUDACC__
    const long first = index(items.first, 0) + static_cast<long>(blocks) * block_size * Fields;
    if (items.first % block_size != 0 || first >= values.size) return;
    PLIANT_UNROLL
    for (int field = 0; field < Fields; ++field) __builtin_prefetch(values.data + first + field * block_size);
#endif
  }

  template <class Real>
  [[nodiscard]] PLIANT_FN Vec3<Real> load_vector(Items<Real> items, int field) const {
    return {load(items, field), load(items, field + 1), load(items, field + 2)};
  }

  /// From the first nine fields, column by column.
  template <class Real>
  [[nodiscard]] PLIANT_FN Mat3<Real> load_matrix(Items<Real> items) const {
    return {load_vector(items, 0), load_vector(items, 3), load_vector(items, 6)};
  }

  template <class Real>
  PLIANT_FN void store_vector(Items<Real> items, int field, const Vec3<Real>& vector) const {
    store_run(values, index(items.first, field), vector.x);
    store_run(values, index(items.first, field + 1), vector.y);
    store_run(values, index(items.first, field + 2), vector.z);
  }

  template <class Real>
  PLIANT_FN void store_matrix(Items<Real> items, const Mat3<Real>& m) const {
    store_vector(items, 0, m.x);
    store_vector(items, 3, m.y);
    store_vector(items, 6, m.z);
  }
};

}  // namespace pliant
