#pragma once

#include "engine/solver/coarse/assembly_kernels.hpp"
#include "engine/solver/coarse/inverse_kernels.hpp"
#include "engine/solver/solid_kernels.hpp"

namespace pliant {

/// The slow, smooth motions of stiff bodies, which a diagonal or a sweep cannot see. It knows no solver: one
/// restricts its gradient through the view, runs solution(), and adds the view's correction to its own.
template <Executor Exec>
class CoarseSpace {
 public:
  CoarseSpace(Exec& exec, const Layout& layout, const CoarsePlan& plan)
      : exec_(exec),
        most_clusters_(plan.most_clusters),
        clusters_(exec.memory(), plan.clusters),
        cluster_vertices_(exec.memory(), layout.cluster_vertices),
        cluster_columns_(exec.memory(), plan.cluster_columns),
        single_items_(exec.memory(), std::vector(plan.clusters.size(), Range{0, 1})),
        block_couplings_(exec.memory(), plan.block_couplings),
        block_springs_(exec.memory(), plan.block_springs),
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
    exec_.for_ranges("coarse/assemble tets", block_couplings_.span(),
                     AssembleCouplings{view(), vertices, couplings_.span(), blocks_.span(), elastic.time_step,
                                       elastic.viscous_step});
    exec_.for_ranges(
        "coarse/assemble springs", block_springs_.span(),
        AssembleSprings{view(), vertices.freedom, springs, springs_.span(), spring_blocks_.span()});
    exec_.for_ranges(
        "coarse/assemble vertices", cluster_vertices_.span(),
        AssembleVertices{view(), vertices.freedom, goals, contacts, smallest_pivots_.span(), borrowed});
    for (int k = -1; k < most_clusters_; ++k) {
      const OverPivots next{view(), {panel_.span(), k + 1}};
      exec_.chain("coarse/invert", Pass{cluster_columns_.span(), SweepRows{view(), {panel_.span(), k}}},
                  Pass{single_items_.span(), InvertPivot{next, smallest_pivots_.span()}},
                  Pass{cluster_columns_.span(), FillPanel{next}});
    }
  }

  /// Over clusters. It sets each one's correction.
  [[nodiscard]] Pass<SolveCoarse> solution() const { return {cluster_columns_.span(), {view()}}; }

  /// Makes the correction zero until the next solution().
  void clear() { amounts_.clear(); }

 private:
  Exec& exec_;
  int most_clusters_;
  Buffer<CoarseCluster> clusters_;
  Buffer<Range> cluster_vertices_, cluster_columns_, single_items_, block_couplings_, block_springs_;
  Buffer<int> springs_;
  Buffer<Coupling> couplings_;
  Buffer<ClusterPair> blocks_, spring_blocks_;
  Buffer<Float4> arms_;
  Buffer<float> matrix_, loads_, amounts_, smallest_pivots_, panel_;
};

}  // namespace pliant
