#pragma once

#include <vector>

#include "engine/compute/buffer.hpp"
#include "engine/compute/items.hpp"

// How elements add into vertices in a fixed order. Each puts what it has for a vertex into a slot of its
// tile's, and a vertex sums its slots. Where one thread takes a whole tile, its elements share slots.
// Elsewhere the slots of neighbouring vertices are interleaved, so that a GPU's threads read whole lines.
namespace pliant {

struct SlotView {
  static constexpr int interleaved = 32;

  Span<Float4> slots;
  Span<Range> by_vertex;  ///< Of `lists` if they are shared. Else of `slots`, in strides of `interleaved`.
  Span<int> lists;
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
    const Range own = by_vertex[vertex];
    if (shared) {
      for (int i = own.begin; i < own.end; ++i) total = total + slots[lists[i]];
      return total;
    }
    // A GPU's thread waits for memory once for each batch.
    constexpr int batch = 8;
    for (int first = own.begin; first < own.end; first += batch * interleaved) {
      PLIANT_UNROLL
      for (int i = 0; i < batch; ++i) {
        const int slot = first + i * interleaved;
        total = total + (slot < own.end ? slots[slot] : Float4{0, 0, 0, 0});
      }
    }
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
  /// `corners` is a Table of `count` vertices and then their slots from the plan, which this may renumber.
  Slots(Memory& memory, const SlotPlan& plan, std::span<int> corners, int count);

  [[nodiscard]] SlotView view() const { return {slots_.span(), by_vertex_.span(), lists_.span(), shared_}; }

 private:
  Buffer<Float4> slots_;
  Buffer<Range> by_vertex_;
  Buffer<int> lists_;
  bool shared_ = false;
};

}  // namespace pliant
