#pragma once

#include "engine/compute/executor.hpp"
#include "engine/solver/vertices.hpp"

// The springs of bindings: weak constraints, each of which adds ½·h²·k·|stretch|² to a step's objective.
namespace pliant {

/// See Layout::Spring.
struct Spring {
  Int4 anchors;
  Float4 weights;
  Float4 start;  ///< The stretch at the start of the step. w: k, N/m.
  int vertex;
  float closing_time;

  /// What these displacements add to the stretch.
  [[nodiscard]] PLIANT_FN Float4 relative(Span<Float4> values) const {
    const Float4 own = values[vertex];
    return weights.x * (own - values[anchors[0]]) + weights.y * (own - values[anchors[1]]) +
           weights.z * (own - values[anchors[2]]) + weights.w * (own - values[anchors[3]]);
  }

  /// Calls visit(vertex, the stretch's derivative with respect to it) for all five.
  template <class Visit>
  PLIANT_FN void visit_ends(const Visit& visit) const {
    visit(vertex, 1.0F);
    PLIANT_UNROLL
    for (int corner = 0; corner < 4; ++corner) visit(anchors[corner], -component(weights, corner));
  }
};

/// A spring at one of its vertices.
struct SpringEnd {
  int spring;
  float weight;
};

struct SpringView {
  Span<Spring> springs;
  Span<Range> by_cluster;  ///< Each belongs to the cluster of its first vertex.
  Span<int> end_starts;    ///< By soft vertex. Empty without springs.
  Span<SpringEnd> ends;
  float time_step;

  [[nodiscard]] PLIANT_FN float stiffness(const Spring& spring) const {
    return square(time_step) * spring.start.w;
  }

  /// Adds the springs' gradient and diagonal at a vertex. moved(Spring) is what the step adds to its stretch.
  template <class Moved>
  PLIANT_FN void add_at(int vertex, const Moved& moved, Float4& gradient, Float4& diagonal) const {
    if (springs.size == 0) return;
    for (int end = end_starts[vertex]; end < end_starts[vertex + 1]; ++end) {
      const Spring& spring = springs[ends[end].spring];
      const float weighted = ends[end].weight * stiffness(spring);
      gradient = gradient + with_w(weighted * xyz(spring.start + moved(spring)), 0);
      diagonal = diagonal + (ends[end].weight * weighted) * Float4{1, 1, 1, 0};
    }
  }
};

struct SetStartStretch {
  Span<Spring> springs;
  VertexView vertices;

  PLIANT_FN void operator()(int item) const {
    Spring& spring = springs[item];
    // Against the first vertex, so that common motion cancels before it is rounded.
    const auto shift = [&](int vertex) PLIANT_LAMBDA {
      const auto from_first = [&](Span<Float4> values)
                                  PLIANT_LAMBDA { return values[vertex] - values[spring.vertex]; };
      return (from_first(vertices.high) - from_first(vertices.rest_high)) +
             (from_first(vertices.low) - from_first(vertices.rest_low));
    };
    Float4 stretch{0, 0, 0, 0};
    spring.visit_ends([&](int vertex, float weight)
                          PLIANT_LAMBDA { stretch = stretch + weight * shift(vertex); });
    spring.start = with_w(xyz(stretch), spring.start.w);
  }
};

/// Over each cluster's springs: their share of the objective.
struct SumSpringEnergy {
  static constexpr int terms = 1;
  SpringView view;
  Span<Float4> moves;
  Span<float> energies;

  PLIANT_FN Sums<float, terms> operator()(int /*cluster*/, int item) const {
    const Spring& spring = view.springs[item];
    return {{view.stiffness(spring) * norm2(xyz(spring.start + spring.relative(moves))) / 2}, 0};
  }

  PLIANT_FN void finish(int cluster, const Sums<float, terms>& total) const {
    energies[cluster] = total.sum[0];
  }
};

class Springs {
 public:
  Springs(Memory& memory, const Layout& layout);

  [[nodiscard]] int count() const { return static_cast<int>(springs_.size()); }
  [[nodiscard]] SpringView view(double time_step) const {
    return {springs_.span(), by_cluster_.span(), end_starts_.span(), ends_.span(),
            static_cast<float>(time_step)};
  }

 private:
  Buffer<Spring> springs_;
  Buffer<Range> by_cluster_;
  Buffer<int> end_starts_;
  Buffer<SpringEnd> ends_;
};

}  // namespace pliant
