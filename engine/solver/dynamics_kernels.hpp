#pragma once

#include "engine/compute/executor.hpp"
#include "engine/contact/contact_view.hpp"
#include "engine/solver/handles.hpp"
#include "engine/solver/springs.hpp"

// Kernels that begin and end a step of implicit Euler.
namespace pliant {

/// Sets the first iterate, and the goals: inertia and gravity add ½·w·|move − goal|² to the objective.
struct Predict {
  VertexView vertices;
  Span<Float4> goals;
  Span<HandleMotion> handles;
  Span<Float4> bends;          ///< See Handles::aimed_bends().
  Span<float> gravity_shares;  ///< How much of its fall each body is expected to make.
  Float4 fall;                 ///< h²·gravity, or zero for an equilibrium.
  float coasting;              ///< Seconds for which velocities are expected to go on.
  float inertia;               ///< 1, or 0 for an equilibrium.

  PLIANT_FN void operator()(int vertex) const {
    const Int4 holders = vertices.holders[vertex];
    const Float4 coast = coasting * vertices.velocity[vertex];
    const Vec3<float> guess = xyz(vertices.freedom[vertex]) * xyz(coast + gravity_shares[holders[3]] * fall);
    const auto coordinate = [&](int axis, float free) PLIANT_LAMBDA {
      return holders[axis] < 0 ? free : component(held_move(vertex, handles[holders[axis]]), axis);
    };
    vertices.move[vertex] = {coordinate(0, guess.x), coordinate(1, guess.y), coordinate(2, guess.z), 0};
    vertices.safe[vertex] = {0, 0, 0, 0};
    if (vertex < goals.size) goals[vertex] = with_w(xyz(coast + fall), inertia * vertices.freedom[vertex].w);
  }

  [[nodiscard]] PLIANT_FN Float4 held_move(int vertex, const HandleMotion& handle) const {
    const Float4 bend =
        bends.size > 0 && vertex >= goals.size ? bends[vertex - goals.size] : Float4{0, 0, 0, 0};
    const Float4 arm = (vertices.rest_high[vertex] - handle.pivot_high) +
                       (vertices.rest_low[vertex] - handle.pivot_low) + bend;
    const Float4 offset =
        arm.x * handle.turn[0] + arm.y * handle.turn[1] + arm.z * handle.turn[2] + handle.shift + bend;
    return ((vertices.rest_high[vertex] - vertices.high[vertex]) + offset) +
           (vertices.rest_low[vertex] - vertices.low[vertex]);
  }
};

/// Adds each Pull to its vertex's goal.
struct AddPulls {
  struct Item {
    SplitPosition target;
    int vertex;
    float weight, longest;
  };
  Span<Item> pulls;
  VertexView vertices;
  Span<Float4> goals;

  PLIANT_FN void operator()(int item) const {
    const Item& pull = pulls[item];
    const Float4 goal = goals[pull.vertex];
    const Vec3<float> stretch = xyz((pull.target.high - vertices.high[pull.vertex]) +
                                    (pull.target.low - vertices.low[pull.vertex]) - goal);
    const float share =
        pull.weight / (goal.w + pull.weight) * min(pull.longest / (norm(stretch) + tiny), 1.0F);
    goals[pull.vertex] = with_w(xyz(goal) + share * stretch, goal.w + pull.weight);
  }
};

/// What a step did to a cluster.
struct ClusterTally {
  Float4 motion;   ///< The momentum; w: the kinetic energy.
  Float4 impulse;  ///< The change of momentum.
  Float4 contact;  ///< The contacts' gradient.
  float contacts;  ///< That push.
  float gap;       ///< The smallest of theirs, m.
  float barrier;   ///< Their energy, times h².
};

/// Over each cluster's vertices, before FinishStep.
struct TallyVertices {
  static constexpr bool long_ranges = true;
  static constexpr int terms = 6;
  VertexView vertices;
  ContactView contacts;
  float time_step;
  Span<ClusterTally> tallies;

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int /*cluster*/, Items<Real> items) const {
    const Real mass = items.load(vertices.freedom).w;
    const Vec3<Real> velocity = Real(1 / time_step) * items.load(vertices.safe).xyz;
    const Vec3<Real> impulse = mass * (velocity - items.load(vertices.velocity).xyz);
    const auto gradient_at = [&](int vertex) PLIANT_LAMBDA {
      return contacts.sum_at(vertex, [&](Incidence i) PLIANT_LAMBDA {
        return i.weight * contacts.responses[i.contact].gradient;
      });
    };
    const Vec3<Real> contact = items.gather(gradient_at).xyz;
    return {{impulse.x, impulse.y, impulse.z, contact.x, contact.y, contact.z}, Real(0.0F)};
  }

  PLIANT_FN void finish(int cluster, const Sums<float, terms>& total) const {
    tallies[cluster].impulse = {total.sum[0], total.sum[1], total.sum[2], 0};
    tallies[cluster].contact = {total.sum[3], total.sum[4], total.sum[5], 0};
  }
};

/// Over each cluster's vertices, between steps.
struct TallyMotion {
  static constexpr bool long_ranges = true;
  static constexpr int terms = 4;
  VertexView vertices;
  Span<ClusterTally> tallies;

  PLIANT_FN Sums<float, terms> operator()(int /*cluster*/, int vertex) const {
    const Vec3<float> velocity = xyz(vertices.velocity[vertex]);
    const Vec3<float> momentum = vertices.freedom[vertex].w * velocity;
    return {{momentum.x, momentum.y, momentum.z, dot(momentum, velocity) / 2}, 0};
  }

  PLIANT_FN void finish(int cluster, const Sums<float, terms>& total) const {
    tallies[cluster].motion = {total.sum[0], total.sum[1], total.sum[2], total.sum[3]};
  }
};

/// Over each cluster's contacts.
struct TallyContacts {
  static constexpr bool long_ranges = true;
  static constexpr int terms = 2;
  ContactView view;
  Span<Float4> moves;
  Span<ClusterTally> tallies;

  template <class Real>
  PLIANT_FN Sums<Real, terms> operator()(int /*cluster*/, Items<Real> items) const {
    const ContactLanes contact(view.contacts, items);
    const Real gap = contact.gap(contact.relative(moves));
    const Mask<Real> within = gap < contact.barrier().range();
    const Real closeness = view.weak ? Real(view.thickness) - gap : Real(1.0F) / max(gap, Real(1e-30F));
    return {{where(within, Real(1.0F)), where(within, contact.barrier().at(gap).energy)},
            where(within, closeness)};
  }

  PLIANT_FN void finish(int cluster, const Sums<float, terms>& total) const {
    tallies[cluster].contacts = total.sum[0];
    tallies[cluster].barrier = total.sum[1];
    tallies[cluster].gap = view.weak ? view.thickness - total.peak : 1 / (total.peak + tiny);
  }
};

/// Asks for the gradient at the coordinates that a handle holds, or at a body that is not a solid.
struct Probe {
  int handle;  ///< Or -1.
  int body;
  bool solid;
};

/// Over a solid's vertices, or else over all contacts and then, for a handle, all springs.
struct MeasureProbes {
  static constexpr bool long_ranges = true;
  static constexpr int terms = 3;
  Span<Probe> probes;
  Span<Int4> holders;
  Span<Float4> gradient;
  ContactView contacts;
  int contact_count;
  SpringView springs;
  Span<Float4> moves;
  Span<Float4> results;

  [[nodiscard]] PLIANT_FN Vec3<float> seen(const Probe& probe, int vertex) const {
    const Int4 holder = holders[vertex];
    const auto counts = [&](int axis) PLIANT_LAMBDA {
      return holder[3] == probe.body && (probe.handle < 0 || holder[axis] == probe.handle) ? 1.0F : 0.0F;
    };
    return {counts(0), counts(1), counts(2)};
  }

  PLIANT_FN Sums<float, terms> operator()(int index, int item) const {
    const Probe probe = probes[index];
    Vec3<float> total = Vec3<float>::zero();
    if (probe.solid) {
      total = seen(probe, item) * xyz(gradient[item]);
    } else if (item >= contact_count) {
      const Spring& spring = springs.springs[item - contact_count];
      const Vec3<float> pull = springs.stiffness(spring) * xyz(spring.start + spring.relative(moves));
      spring.visit_ends([&](int vertex, float weight)
                            PLIANT_LAMBDA { total = total + weight * (seen(probe, vertex) * pull); });
    } else {
      const Contact& contact = contacts.contacts[item];
      PLIANT_UNROLL
      for (int corner = 0; corner < 4; ++corner) {
        if (contact.vertices[corner] < gradient.size) continue;
        total = total + component(contact.weights, corner) *
                            (seen(probe, contact.vertices[corner]) * xyz(contacts.responses[item].gradient));
      }
    }
    return {{total.x, total.y, total.z}, 0};
  }

  PLIANT_FN void finish(int index, const Sums<float, terms>& total) const {
    results[index] = {total.sum[0], total.sum[1], total.sum[2], 0};
  }
};

/// Adds the safe move to the positions without rounding, so that they are exactly the end of a clear path.
struct FinishStep {
  VertexView vertices;
  float time_step;
  bool amends;  ///< Whether the move is a further part of a step that has been finished.

  PLIANT_FN void operator()(int vertex) const {
    const Float4 high = vertices.high[vertex];
    const Float4 offset = vertices.low[vertex] + vertices.safe[vertex];
    const Float4 sum = high + offset;  // Knuth's two-sum.
    const Float4 offset_part = sum - high;
    vertices.high[vertex] = sum;
    vertices.low[vertex] = (high - (sum - offset_part)) + (offset - offset_part);
    const Float4 velocity = (1 / time_step) * vertices.safe[vertex];
    vertices.velocity[vertex] = amends ? vertices.velocity[vertex] + velocity : velocity;
  }
};

/// After FinishStep: makes the iterate a retreat by so many seconds of the motion.
struct Retreat {
  VertexView vertices;
  Span<Float4> kept_velocities;  ///< By body.
  float seconds;

  PLIANT_FN void operator()(int vertex) const {
    const Float4 lost = kept_velocities[vertices.holders[vertex][3]] - vertices.velocity[vertex];
    vertices.move[vertex] = with_w(seconds * (xyz(vertices.freedom[vertex]) * xyz(lost)), 0);
    vertices.safe[vertex] = {0, 0, 0, 0};
  }
};

struct ExportPositions {
  Span<Float4> high;
  Span<int> places;
  Float4 origin;
  Span<Float4> target;

  PLIANT_FN void operator()(int vertex) const { target[vertex] = origin + high[places[vertex]]; }
};

}  // namespace pliant
