#pragma once

#include "engine/solver/descent/descent.hpp"
#include "engine/solver/pbng/iterate_kernels.hpp"
#include "engine/solver/pbng/strain_gauge.hpp"
#include "engine/solver/pbng/sweeper.hpp"

namespace pliant {

/// The two uses of a sweep: the paper's iteration, and a preconditioner for conjugate gradients.
template <Executor Exec>
class Relaxer {
 public:
  Relaxer(Exec& exec, const Layout& layout, Sweeper<Exec>& sweeper, const StrainGauge<Exec>& gauge)
      : exec_(exec),
        layout_(layout),
        sweeper_(sweeper),
        gauge_(gauge),
        offsets_(exec.memory(), layout.vertex_count()),
        last_steps_(exec.memory(), layout.soft_vertices()),
        extrapolation_(exec.memory(), 1),
        edges_(exec.memory(), body_edges(layout)) {}

  /// Before a run of iterate(), and after anything else has moved the iterate.
  void begin(const DescentView& v) {
    exec_.for_each("vertices/sweep", layout_.vertex_count(), BeginSweep{v.vertices, offsets_.span()});
  }

  /// The paper's iteration. It learns nothing of the residual.
  void iterate(const DescentView& v, Acceleration acceleration) {
    exec_.for_each("vertices/extrapolate", 1, PlanSweep{acceleration, extrapolation_.span(), v.run, v.go});
    sweep(v);
    exec_.for_each("vertices/extrapolate", layout_.soft_vertices(),
                   Extrapolate{v.vertices, offsets_.span(), last_steps_.span(), extrapolation_.span(),
                               v.contacts.by_vertex, edges_.span()});
    exec_.for_ranges("contact/respond", v.contacts.by_cluster, Respond{{v}, true});
  }

  void restart_extrapolation() { extrapolation_.clear(); }

  void precondition(const DescentView& v) {
    begin(v);
    sweep(v);
    exec_.for_each("vertices/sweep", layout_.soft_vertices(),
                   KeepSweptStep{v.vertices, offsets_.span(), v.preconditioned});
  }

 private:
  static std::vector<float> body_edges(const Layout& layout) {
    std::vector<float> edges;
    for (const Layout::BodyPart& body : layout.bodies) edges.push_back(static_cast<float>(body.scale.edge));
    return edges;
  }

  void sweep(const DescentView& v) {
    sweeper_.sweep({sweeper_.stars(), v.vertices, offsets_.span(), v.goals, v.fall, v.contacts, v.springs,
                    v.elastic.time_step, v.elastic.viscous_step, gauge_.replaced()});
  }

  Exec& exec_;
  const Layout& layout_;
  Sweeper<Exec>& sweeper_;
  const StrainGauge<Exec>& gauge_;
  Buffer<Float4> offsets_, last_steps_;
  Buffer<Extrapolation> extrapolation_;
  Buffer<float> edges_;
};

}  // namespace pliant
