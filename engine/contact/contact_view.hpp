#pragma once

#include "engine/contact/contact.hpp"
#include "engine/contact/path.hpp"

namespace pliant {

/// A contact's gradient and Hessian with respect to Σ weightᵢ·moveᵢ.
struct Response {
  Float4 gradient;
  Float4 stiffness;  ///< The diagonal, and the part along the normal.
  Float4 coupling;   ///< The rest: yz, zx and xy.
};

/// A contact at one of its vertices.
struct Incidence {
  int contact;
  float weight;
};

/// The contacts as solvers' kernels see them.
struct ContactView {
  Span<Contact> contacts;
  Span<Response> responses;
  Span<Range> by_cluster;  ///< Each contact belongs to the cluster of one of its vertices.
  Span<Range> by_vertex;   ///< Of `corners`, for the soft vertices.
  Span<int> corners;       ///< 4·contact + corner
  bool weak = false;       ///< Whether they are weak constraints, whose planes stay as they were found.
  float thickness = 0;     ///< The most that those keep surfaces apart, m.

  /// Calls visit(Incidence) for a vertex's contacts, in a fixed order.
  template <class Visit>
  PLIANT_FN void visit_at(int vertex, const Visit& visit) const {
    const Range range = by_vertex[vertex];
    for (int i = range.begin; i < range.end; ++i) {
      const auto corner = static_cast<unsigned>(corners[i]);
      const float* weights = &contacts[corner / 4].weights.x;  // nvcc would make a memcpy byte by byte.
      visit(Incidence{static_cast<int>(corner / 4), weights[corner % 4]});
    }
  }

  template <class Term>
  [[nodiscard]] PLIANT_FN Float4 sum_at(int vertex, const Term& term) const {
    Float4 total{0, 0, 0, 0};
    visit_at(vertex, [&](Incidence incidence) PLIANT_LAMBDA { total = total + term(incidence); });
    return total;
  }

  /// Adds the contacts' gradient and diagonal at a vertex.
  PLIANT_FN void add_at(int vertex, Float4& gradient, Float4& diagonal) const {
    visit_at(vertex, [&](Incidence i) PLIANT_LAMBDA {
      gradient = gradient + i.weight * responses[i.contact].gradient;
      diagonal = diagonal + square(i.weight) * responses[i.contact].stiffness;
    });
  }

  /// Moves the closest points and normals to these moves. A pair that was hit, or that has since passed
  /// through, keeps the plane that it has, which pushes it back.
  template <class Real>
  PLIANT_FN void follow(Items<Real> items, Span<Float4> moves) const {
    const Vec4<Real> status = items.load(contacts, &Contact::status);
    const Vec4<Real> origin = items.load(contacts, &Contact::origin);
    const Vec4<Real> u = items.load(contacts, &Contact::u);
    const Vec4<Real> v = items.load(contacts, &Contact::v);
    const PairGeometry<Real> motion =
        pair_geometry(status.w, moves,
                      [&](int lane) PLIANT_LAMBDA -> const Int4& { return contacts[items[lane]].vertices; });
    const PairGeometry<Real> start{origin.xyz, u.xyz, v.xyz, motion.edges};
    const ClosestPoints<Real> closest = closest_points(start.plus(Real(1.0F), motion));
    const Mask<Real> in_front =
        status.xyz.y < Real(was_hit) && dot(closest.normal, Vec3<Real>{origin.w, u.w, v.w}) > Real(0.0F);
    const auto update = [&](Float4 Contact::*field, const Vec4<Real>& value) PLIANT_LAMBDA {
      const Vec4<Real> old = items.load(contacts, field);
      items.store(contacts, field, {pick(in_front, value.xyz, old.xyz), select(in_front, value.w, old.w)});
    };
    update(&Contact::weights, start.weights(closest.s, closest.t));
    update(&Contact::plane, {closest.normal, dot(closest.normal, start.at(closest.s, closest.t))});
  }

  /// Fills in the Responses to these moves. Each friction limit goes `catch_up` of the way to Coulomb's.
  template <class Real>
  PLIANT_FN void respond(Items<Real> items, Span<Float4> moves, float coefficient, float catch_up) const {
    const ContactLanes contact(contacts, items);
    const Vec3<Real> relative = contact.relative(moves);
    const Vec3<Real> slip = contact.slip(relative);
    const auto barrier = contact.barrier().at(contact.gap(relative));
    Friction<Real> friction = contact.friction();
    friction.limit += (barrier.push * coefficient - friction.limit) * catch_up;
    items.scatter({slip, friction.limit},
                  [&](int item, const Float4& row) PLIANT_LAMBDA { contacts[item].law.w = row.w; });
    const Real grip = friction.stiffness(norm2(slip));
    const Vec3<Real>& n = contact.normal();
    items.store(responses, &Response::gradient, {grip * slip - barrier.push * n, barrier.push});
    items.store(responses, &Response::stiffness,
                {Vec3<Real>::all(grip) + (barrier.stiffness - grip) * (n * n), barrier.stiffness});
    items.store(responses, &Response::coupling,
                {(barrier.stiffness - grip) * Vec3<Real>{n.y * n.z, n.z * n.x, n.x * n.y}, grip});
  }
};

}  // namespace pliant
