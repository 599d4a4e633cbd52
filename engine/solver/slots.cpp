#include "engine/solver/slots.hpp"

#include <algorithm>
#include <utility>

#include "engine/compute/table.hpp"
#include "engine/mesh/adjacency.hpp"

namespace pliant {
namespace {

/// Returns the new number of each slot.
std::vector<int> interleave(const Lists& lists, std::span<Range> by_vertex) {
  constexpr int stride = SlotView::interleaved;
  std::vector<int> places(lists.items.size());
  for (int vertex = 0, first = 0, end = 0; vertex < lists.size(); ++vertex) {
    if (vertex % stride == 0) first = end;
    Range& own = by_vertex[vertex] = {first + vertex % stride, first + vertex % stride};
    for (const int slot : lists[vertex]) places[slot] = std::exchange(own.end, own.end + stride);
    end = std::max(end, own.end - vertex % stride);
  }
  return places;
}

}  // namespace

int SlotPlan::slot_for(int vertex) {
  if (!shared_ || latest_[vertex] < tile_begin_) {
    latest_[vertex] = static_cast<int>(vertices_.size());
    vertices_.push_back(vertex);
  }
  return latest_[vertex];
}

Range SlotPlan::end_tile() {
  const auto end = static_cast<int>(vertices_.size());
  return {std::exchange(tile_begin_, end), end};
}

Slots::Slots(Memory& memory, const SlotPlan& plan, std::span<int> corners, int count)
    : shared_(plan.shared_) {
  if (plan.vertices_.empty()) return;
  const Lists lists = make_lists(std::ssize(plan.latest_), [&](const auto& visit) {
    for (int slot = 0; slot < std::ssize(plan.vertices_); ++slot) visit(plan.vertices_[slot], slot);
  });
  std::vector<Range> by_vertex(lists.size());
  if (shared_) {
    for (int vertex = 0; vertex < lists.size(); ++vertex)
      by_vertex[vertex] = {lists.starts[vertex], lists.starts[vertex + 1]};
    lists_ = {memory, lists.items};
    slots_ = {memory, std::ssize(lists.items)};
  } else {
    const std::vector<int> places = interleave(lists, by_vertex);
    for (long entry = 0; entry < std::ssize(corners); ++entry) {
      if (entry / block_size / count % 2 == 1) corners[entry] = places[corners[entry]];
    }
    slots_ = {memory, std::ranges::max(places) + 1};
  }
  by_vertex_ = {memory, by_vertex};
}

}  // namespace pliant
