#include "engine/solver/slots.hpp"

#include <utility>

#include "engine/mesh/adjacency.hpp"

namespace pliant {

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

Slots::Slots(Memory& memory, const SlotPlan& plan)
    : slots_(memory, std::ssize(plan.vertices_)), shared_(plan.shared_) {
  if (plan.vertices_.empty()) return;
  const Lists by_vertex = make_lists(std::ssize(plan.latest_), [&](const auto& visit) {
    for (int slot = 0; slot < std::ssize(plan.vertices_); ++slot) visit(plan.vertices_[slot], slot);
  });
  starts_ = {memory, by_vertex.starts};
  lists_ = {memory, by_vertex.items};
}

}  // namespace pliant
