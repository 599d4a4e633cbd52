#pragma once

#include <vector>

#include "engine/compute/buffer.hpp"
#include "engine/compute/items.hpp"

// How elements add into vertices in a fixed order. Each puts what it has for a vertex into a slot of its
// tile's, and a vertex sums its slots. Where one thread takes a whole tile, its elements share slots.
namespace pliant {

struct SlotView {
  Span<Float4> slots;
  Span<int> starts, lists;  ///< Each vertex's slots.
  bool shared;

  /// Before a tile's first element adds to them.
  PLIANT_FN void open(Range own) const {
    for (int slot = own.begin; shared && slot < own.end; ++slot) slots[slot] = {0, 0, 0, 0};
  }

  /// `places` has a slot for each lane.
  template <class Real>
  PLIANT_FN void add(const int* places, const Vec4<Real>& value) const {
    scatter_lanes<Real>(value, [&](int lane, const Float4& row) PLIANT_LAMBDA {
      Float4& slot = slots[places[lane]];
      slot = width<Real> != 1 || shared ? slot + row : row;
    });
  }

  [[nodiscard]] PLIANT_FN Float4 total_at(int vertex) const {
    Float4 total{0, 0, 0, 0};
    if (slots.size == 0) return total;
    for (int i = starts[vertex]; i < starts[vertex + 1]; ++i) total = total + slots[lists[i]];
    return total;
  }
};

/// Hands out slots, tile by tile.
class SlotPlan {
 public:
  SlotPlan(int soft_vertices, bool shared) : latest_(soft_vertices, -1), shared_(shared) {}

  int slot_for(int vertex);
  /// Returns the slots handed out since the last call.
  Range end_tile();

 private:
  friend class Slots;
  std::vector<int> vertices_;  ///< By slot.
  std::vector<int> latest_;    ///< By vertex.
  int tile_begin_ = 0;
  bool shared_;
};

class Slots {
 public:
  Slots() = default;
  Slots(Memory& memory, const SlotPlan& plan);

  [[nodiscard]] SlotView view() const { return {slots_.span(), starts_.span(), lists_.span(), shared_}; }

 private:
  Buffer<Float4> slots_;
  Buffer<int> starts_, lists_;
  bool shared_ = false;
};

}  // namespace pliant
