#pragma once

#include "engine/solver/pd_cloth/subspace_plan.hpp"

namespace pliant {

/// Solves for a gradient in the first few modes of each family: see subspace_kernels.hpp.
template <Executor Exec>
class Subspace {
 public:
  /// Without `updated`, it knows nothing of contacts or the mouse.
  Subspace(Exec& exec, const Model& model, const Layout& layout, const Modes& modes, int count, bool updated)
      : Subspace(exec, SubspacePlan(model, layout, modes, count, Exec::serial_ranges ? 512 : 128), count,
                 updated) {}

  [[nodiscard]] SubspaceView view() const {
    return {stride_, shapes_.span(), chunks_.span(), amounts_.span()};
  }

  /// Inverts UᵀAU for this diagonal: see AddRankOneUpdates.
  void update(Span<Float4> weights, float time_step) {
    const auto entries = static_cast<int>(inverse_.size());
    exec_.for_each("subspace/update", static_cast<int>(entry_shares_.size() / AddRankOneUpdates::rows),
                   AddRankOneUpdates{view(), weights, entry_shares_.span()});
    const Span<Float4> turns[2] = {inverse_.span(), spare_.span()};
    exec_.for_ranges(
        "subspace/update", entry_chunks_.span(),
        AssembleModes{stride_, entry_shares_.span(), turns[count_ % 2], stiffnesses_.span(), time_step});
    for (int pivot = 0; pivot < count_; ++pivot) {
      exec_.for_each(
          "subspace/invert", entries,
          SweepPivot{stride_, pivot, turns[(count_ - pivot) % 2], turns[(count_ - pivot - 1) % 2]});
    }
  }

  /// Sets the view's correction.
  void solve(Span<Float4> gradient, float time_step) {
    exec_.for_each("subspace/restrict", static_cast<int>(load_shares_.size()),
                   RestrictToModes{view(), gradient, load_shares_.span()});
    exec_.for_ranges("subspace/solve", load_chunks_.span(),
                     SumLoads{stride_, load_shares_.span(), loads_.span()});
    exec_.for_each("subspace/solve", static_cast<int>(amounts_.size()),
                   FindAmounts{view(), loads_.span(), inverse_.span(), stiffnesses_.span(), time_step});
  }

 private:
  Subspace(Exec& exec, const SubspacePlan& plan, int count, bool updated)
      : exec_(exec),
        count_(count),
        stride_(plan.stride),
        shapes_(exec.memory(), plan.shapes),
        stiffnesses_(exec.memory(), plan.stiffnesses),
        chunks_(exec.memory(), plan.chunks),
        load_chunks_(exec.memory(), plan.repeated_chunks(stride_)),
        entry_chunks_(exec.memory(), plan.repeated_chunks(updated ? stride_ * stride_ : 0)),
        load_shares_(exec.memory(), chunks_.size() * stride_),
        loads_(exec.memory(), stiffnesses_.size()),
        amounts_(exec.memory(), stiffnesses_.size()),
        entry_shares_(exec.memory(), updated ? load_shares_.size() * stride_ : 0),
        inverse_(exec.memory(), updated ? amounts_.size() * stride_ : 0),
        spare_(exec.memory(), inverse_.size()) {}

  Exec& exec_;
  int count_, stride_;
  Buffer<float> shapes_;
  Buffer<ModeStiffness> stiffnesses_;
  Buffer<Chunk> chunks_;
  Buffer<Range> load_chunks_, entry_chunks_;
  Buffer<Float4> load_shares_, loads_, amounts_, entry_shares_, inverse_, spare_;
};

}  // namespace pliant
