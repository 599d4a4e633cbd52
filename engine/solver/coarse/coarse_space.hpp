#pragma once

#include "engine/solver/coarse/assembly_kernels.hpp"
#include "engine/solver/coarse/inverse_kernels.hpp"
#include "engine/solver/solid_kernels.hpp"

namespace pliant {

/// The slow, smooth motions of stiff bodies, which a diagonal or a sweep cannot see. It knows no solver: one
/// restricts its gradient through the view, calls solve(), and adds the view's correction to its own.
template <Executor Exec>
class CoarseSpace {
 public:
  CoarseSpace(Exec& exec, const Layout& layout, const CoarsePlan& plan)
      : exec_(exec),
        most_clusters_(plan.most_clusters),
        clusters_(exec.memory(), plan.clusters),
        cluster_vertices_(exec.memory(), layout.cluster_vertices),
        cluster_columns_(exec.memory(), plan.cluster_columns),
        family_columns_(exec.memory(), plan.family_columns),
        block_couplings_(exec.memory(), plan.block_couplings),
        block_springs_(exec.memory(), plan.block_springs),
        first_clusters_(exec.memory(), plan.first_clusters),
        springs_(exec.memory(), plan.springs),
        couplings_(exec.memory(), plan.couplings),
        blocks_(exec.memory(), plan.blocks),
        spring_blocks_(exec.memory(), plan.spring_blocks),
        arms_(Buffer<Float4>::zeroed(exec.memory(), layout.soft_vertices())),
        matrix_(exec.memory(), plan.entries),
        loads_(Buffer<float>::zeroed(exec.memory(), plan.columns)),
        amounts_(Buffer<float>::zeroed(exec.memory(), rigid_modes * clusters_.size())),
        smallest_pivots_(exec.memory(), amounts_.size()),
        panel_(exec.memory(), static_cast<long>(Panel::rows) * plan.columns) {}

  [[nodiscard]] CoarseView view() const {
    return {clusters_.span(), arms_.span(), matrix_.span(), loads_.span(), amounts_.span()};
  }

  /// Assembles and inverts ZᵀHZ at the iterate. The contacts must have responded to it. See AssembleVertices
  /// for `borrowed`.
  void refresh(const VertexView& vertices, Span<Float4> goals, const ContactView& contacts,
               const SpringView& springs, const ElasticTerm& elastic, Span<float> borrowed) {
    exec_.for_ranges("coarse/arms", cluster_vertices_.span(), SetArms{view(), vertices});
    matrix_.clear();
    exec_.reduce("coarse/assemble tets", block_couplings_.span(),
                 AssembleCouplings{view(), vertices, couplings_.span(), blocks_.span(), elastic.time_step,
                                   elastic.viscous_step});
    exec_.reduce("coarse/assemble springs", block_springs_.span(),
                 AssembleSprings{view(), vertices.freedom, springs, springs_.span(), spring_blocks_.span()});
    exec_.reduce(
        "coarse/assemble vertices", cluster_vertices_.span(),
        AssembleVertices{view(), vertices.freedom, goals, contacts, smallest_pivots_.span(), borrowed});
    const Panel panel{panel_.span()};
    for (int k = 0; k < most_clusters_; ++k) {
      exec_.for_each("coarse/invert", static_cast<int>(first_clusters_.size()),
                     InvertPivot{view(), first_clusters_.span(), smallest_pivots_.span(), panel, k});
      exec_.for_ranges("coarse/invert", family_columns_.span(),
                       FillPanel{view(), first_clusters_.span(), panel, k});
      exec_.for_ranges("coarse/invert", cluster_columns_.span(), SweepRows{view(), panel, k});
    }
  }

  void solve() { exec_.reduce("coarse/solve", cluster_columns_.span(), SolveCoarse{view()}); }

  /// Makes the correction zero until the next solve().
  void clear() { amounts_.clear(); }

 private:
  Exec& exec_;
  int most_clusters_;
  Buffer<CoarseCluster> clusters_;
  Buffer<Range> cluster_vertices_, cluster_columns_, family_columns_, block_couplings_, block_springs_;
  Buffer<int> first_clusters_, springs_;
  Buffer<Coupling> couplings_;
  Buffer<ClusterPair> blocks_, spring_blocks_;
  Buffer<Float4> arms_;
  Buffer<float> matrix_, loads_, amounts_, smallest_pivots_, panel_;
};

}  // namespace pliant
