#pragma once

#include "engine/solver/descent/view.hpp"

// Kernels that lead into a sweep, and from its result to the next iterate.
namespace pliant {

/// Where an equilibrium leaves a body free to slide or turn, it should stay put. So a little inertia ties it
/// to the iterate at which a round begins, where that adds no force.
struct Tether {
  VertexView vertices;
  Span<Float4> goals;
  Span<float> shares;  ///< Of each body's mass. Negative for one whose goals are those of pulls.

  PLIANT_FN void operator()(int vertex) const {
    const float share = shares[vertices.holders[vertex][3]];
    if (share >= 0) goals[vertex] = with_w(xyz(vertices.move[vertex]), share * vertices.freedom[vertex].w);
  }
};

/// Moves bodies as they are.
struct Shift {
  VertexView vertices;
  Span<Float4> shifts;  ///< By body.

  PLIANT_FN void operator()(int vertex) const {
    vertices.move[vertex] =
        vertices.move[vertex] +
        with_w(xyz(vertices.freedom[vertex]) * xyz(shifts[vertices.holders[vertex][3]]), 0);
  }
};

struct BeginSweep {
  VertexView vertices;
  Span<Float4> offsets;

  PLIANT_FN void operator()(int vertex) const {
    offsets[vertex] = vertices.low[vertex] + vertices.move[vertex];
  }
};

/// Makes the sweep's step the preconditioned gradient.
struct KeepSweptStep {
  VertexView vertices;
  Span<Float4> offsets, preconditioned;

  PLIANT_FN void operator()(int vertex) const {
    preconditioned[vertex] = (vertices.low[vertex] + vertices.move[vertex]) - offsets[vertex];
  }
};

/// With x̃ the sweep's result, x⁺ = x⁻ + ω·(x + γ·(x̃ − x) − x⁻).
struct Extrapolation {
  float omega, gamma;
  int sweeps;  ///< Since x⁻ was last x.
};

/// Chooses ω and γ for a sweep with the paper's constants, and counts it.
struct PlanSweep {
  Acceleration acceleration;
  Span<Extrapolation> extrapolation;
  Span<Run> run;
  Span<int> go;

  PLIANT_FN void operator()(int /*only*/) const {
    constexpr float rho2 = 0.95F * 0.95F;
    Extrapolation& next = extrapolation[0];
    const bool chebyshev = acceleration == Acceleration::chebyshev;
    next.gamma = chebyshev ? 1.7F : 1;
    next.omega = next.sweeps == 0 || acceleration == Acceleration::none ? 1
                 : !chebyshev                                           ? 1.7F
                 : next.sweeps == 1                                     ? 2 / (2 - rho2)
                                                                        : 4 / (4 - rho2 * next.omega);
    ++next.sweeps;
    go[0] = ++run[0].done < run[0].most ? 1 : 0;
  }
};

struct Extrapolate {
  VertexView vertices;
  Span<Float4> offsets;
  Span<Float4> last_steps;  ///< x − x⁻
  Span<Extrapolation> extrapolation;
  Span<Range> contacts;  ///< By vertex. One with any is not extrapolated: it would bounce for ever.
  Span<float> edges;     ///< By body. No vertex is thrown further than half of one past the sweep's result.

  PLIANT_FN void operator()(int vertex) const {
    const Extrapolation& plan = extrapolation[0];
    const Float4 swept = offsets[vertex] - (vertices.low[vertex] + vertices.move[vertex]);
    Float4 step = (plan.omega * plan.gamma) * swept;
    if (plan.omega > 1) step = step + (plan.omega - 1) * last_steps[vertex];
    const Vec3<float> beyond = xyz(step - swept);
    const float share = contacts[vertex].end > 0
                            ? 0
                            : min(edges[vertices.holders[vertex][3]] * 0.5F / (norm(beyond) + tiny), 1.0F);
    step = with_w(xyz(vertices.freedom[vertex]) * (xyz(swept) + share * beyond), 0);
    last_steps[vertex] = step;
    vertices.move[vertex] = vertices.move[vertex] + step;
    offsets[vertex] = vertices.low[vertex] + vertices.move[vertex];
  }
};

}  // namespace pliant
