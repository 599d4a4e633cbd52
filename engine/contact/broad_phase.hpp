#pragma once

#include <bit>
#include <vector>

#include "engine/compute/archive.hpp"
#include "engine/compute/executor.hpp"
#include "engine/compute/table.hpp"
#include "engine/contact/broad_kernels.hpp"
#include "engine/error.hpp"

namespace pliant {

/// Finds the candidates: every pair that a path may bring within the barrier's reach. They are found with a
/// margin, and serve for all later paths that stay within it.
template <Executor Exec>
class BroadPhase {
 public:
  BroadPhase(Exec& exec, const Surface& surface, int vertex_count, bool ground)
      : exec_(exec),
        primitives_(exec.memory(), surface.primitives),
        points_(exec.memory(), surface.points.leaves),
        inner_points_(exec.memory(), surface.inner_points),
        edge_leaves_(exec.memory(), surface.edges.leaves),
        edges_(exec.memory(), surface.edges),
        triangles_(exec.memory(), surface.triangles),
        soft_points_(surface.points.soft_leaves),
        ground_(ground),
        allowance_(exec.memory(), vertex_count),
        starts_(exec.memory(), vertex_count),
        ends_(exec.memory(), vertex_count),
        strayed_(exec.memory(), 1),
        queued_(exec.memory(), 1) {
    keys_.reserve(exec.memory(), 0);
    spare_.reserve(exec.memory(), primitives_.size());
  }

  /// For each vertex, x: how far it may stray before candidates are found again; y: half its reach.
  void set_allowance(const std::vector<Float4>& allowance) {
    allowance_.upload(allowance);
    found_ = false;
  }

  void update(const Path& path, Span<Float4> rest) {
    if (found_ && covers(path)) return;
    exec_.for_each("broad phase/reference", vertex_count(),
                   SetReference{path, reference(), allowance_.span()});
    edges_.fit(exec_, primitives_.span(), reference());
    triangles_.fit(exec_, primitives_.span(), reference());
    const int overlaps = fill(spare_, [&](KeyQueue queue) { find_overlaps(queue); });
    count_ = fill(keys_, [&](KeyQueue queue) {
      exec_.for_each("broad phase/keep near", overlaps,
                     KeepNear{spare_.span(), names(), reference(), allowance_.span(), rest, queue});
    });
    exec_.sort(keys_, spare_, count_, 0, 2 * names().bits);
    pairs_.reserve(exec_.memory(), count_);
    exec_.for_each("broad phase/describe", count_, DescribePairs{keys_.span(), names(), rest, pairs_.span()});
    found_ = true;
  }

  void archive(Archive& archive) {
    archive.keep(found_);
    archive.keep(count_);
    archive.keep(allowance_);
    if (!found_) return;
    archive.keep(starts_);
    archive.keep(ends_);
    keys_.reserve(exec_.memory(), count_);
    pairs_.reserve(exec_.memory(), count_);
    archive.keep(keys_, count_);
    archive.keep(pairs_, count_);
  }

  [[nodiscard]] int count() const { return count_; }
  /// Sorted.
  [[nodiscard]] const Buffer<Key>& keys() const { return keys_; }
  [[nodiscard]] Span<Pair> pairs() const { return pairs_.span(); }
  [[nodiscard]] PairKeys names() const {
    return {primitives_.span(), static_cast<int>(std::bit_width(static_cast<unsigned>(primitives_.size())))};
  }

 private:
  [[nodiscard]] int vertex_count() const { return static_cast<int>(allowance_.size()); }
  [[nodiscard]] Reference reference() const { return {{starts_.span(), ends_.span()}}; }

  /// Whether each end of the path is near an end of the reference. Then so is all that lies between.
  bool covers(const Path& path) {
    strayed_.clear();
    exec_.for_each("broad phase/strays", vertex_count(),
                   FindStrays{path, reference(), allowance_.span(), strayed_.span()});
    const unsigned strayed = strayed_.read();
    return (strayed & 3U) != 3U && strayed >> 2U != 3U;
  }

  void find_overlaps(KeyQueue queue) {
    FindAllOverlaps all{};
    int walks = 0;
    const auto add = [&](const BoxTree& tree, const Buffer<int>& queries, Range range, int leaf_limit) {
      const int first = walks == 0 ? 0 : round_up_to_block(all.items[walks - 1].end);
      all.items[walks] = {first, first + range.end - range.begin};
      all.walks[walks++] = {tree.view(),      queries.span(), range.begin, leaf_limit,
                            &tree == &edges_, names(),        reference(), queue};
    };
    add(triangles_, points_, {soft_points_, static_cast<int>(points_.size())}, triangles_.soft_leaves);
    add(triangles_, points_, {0, soft_points_}, triangles_.leaves);
    add(edges_, edge_leaves_, {0, edges_.soft_leaves}, edges_.leaves);
    exec_.for_each("broad phase/walk", all.items[walks - 1].end, all);
    if (!ground_) return;
    exec_.for_each("broad phase/ground", soft_points_,
                   FindGrounded{points_.span(), names(), reference(), queue});
    exec_.for_each("broad phase/ground", static_cast<int>(inner_points_.size()),
                   FindGrounded{inner_points_.span(), names(), reference(), queue});
  }

  /// Runs `produce` until all that it queues has had room, and returns how much that is.
  template <class Produce>
  int fill(Buffer<Key>& keys, const Produce& produce) {
    constexpr unsigned long long most_pairs = 1 << 28;
    while (true) {
      queued_.clear();
      produce(KeyQueue{keys.span(), queued_.span()});
      const unsigned long long count = queued_.read();
      if (count > most_pairs) {
        throw InputError(
            "over 268 million pairs of surface elements are near each other; lower contact.dhat, "
            "the time step or the resolution");
      }
      if (!keys.reserve(exec_.memory(), static_cast<long>(count))) return static_cast<int>(count);
    }
  }

  Exec& exec_;
  Buffer<Primitive> primitives_;
  Buffer<int> points_, inner_points_, edge_leaves_;
  BoxTree edges_, triangles_;
  int soft_points_;
  bool ground_;
  Buffer<Float4> allowance_, starts_, ends_;
  Buffer<unsigned> strayed_;
  Buffer<unsigned long long> queued_;
  Buffer<Key> keys_, spare_;
  Buffer<Pair> pairs_;
  int count_ = 0;
  bool found_ = false;
};

}  // namespace pliant
