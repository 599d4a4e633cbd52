#pragma once

#include "engine/compute/search.hpp"
#include "engine/contact/contact_view.hpp"

// Kernels that index the list of contacts, and keep what it remembers.
namespace pliant {

struct GroupByCluster {
  Span<Key> keys;
  int count;
  Span<Key> first_keys;  ///< The lowest key of each cluster, and of what follows the last.
  Span<Range> by_cluster;

  PLIANT_FN void operator()(int cluster) const {
    by_cluster[cluster] = {lower_bound(keys, count, first_keys[cluster]),
                           lower_bound(keys, count, first_keys[cluster + 1])};
  }
};

/// Gives each corner of each contact a key: its vertex, then itself. Those that move no soft vertex sort
/// last.
struct NameCorners {
  Span<Contact> contacts;
  int soft_vertices;
  Span<Key> keys;

  PLIANT_FN void operator()(int item) const {
    const Contact& contact = contacts[item];
    PLIANT_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const int vertex = contact.law.y > 0 ? min(contact.vertices[corner], soft_vertices) : soft_vertices;
      keys[4L * item + corner] = Key(vertex) << 32U | Key(4 * item + corner);
    }
  }
};

struct GroupByVertex {
  Span<Key> keys;
  int count;
  ContactView view;  ///< Its `by_vertex` starts as zeros.

  PLIANT_FN void operator()(int item) const {
    const auto vertex_of = [&](int place) PLIANT_LAMBDA { return static_cast<int>(keys[place] >> 32U); };
    const int vertex = vertex_of(item);
    if (vertex == view.by_vertex.size) return;
    const auto corner = static_cast<int>(keys[item] & 0xFFFFFFFFU);
    view.corners[item] = corner;
    if (item == 0 || vertex_of(item - 1) != vertex) view.by_vertex[vertex].begin = item;
    if (item + 1 == count || vertex_of(item + 1) != vertex) view.by_vertex[vertex].end = item + 1;
  }
};

/// After a run of iterations: keeps the normal force, from which the next run's friction starts. A barrier
/// that was pushed under its floor is hardened until it would carry that force at twice the floor.
struct RememberLoads {
  Span<Contact> contacts;
  Span<Float4> moves;
  bool harden;

  template <class Real>
  PLIANT_FN void operator()(Items<Real> items) const {
    constexpr float hardest = 1 << 30;
    const ContactLanes contact(contacts, items);
    const Barrier<Real> barrier = contact.barrier();
    const Real gap = contact.gap(contact.relative(moves));
    const Real floor = barrier.floor * barrier.reach;
    const Real load = barrier.at(gap).push;
    const Real growth =
        clamp(load / (barrier.at(floor * 2.0F).push + tiny), Real(1.0F), Real(harden ? 16.0F : 1.0F));
    Vec4<Real> status = items.load(contacts, &Contact::status);
    status.xyz.x =
        select(gap < floor && floor > Real(0.0F), min(status.xyz.x * growth, Real(hardest)), status.xyz.x);
    status.xyz.y = max(status.xyz.y, where(load > Real(0.0F), Real(was_loaded)));
    items.store(contacts, &Contact::status, status);
    items.store(contacts, &Contact::anchor, {items.load(contacts, &Contact::anchor).xyz, load});
  }
};

/// At the end of a step: moves the anchors, and softens a barrier that has room to spare.
struct CarryOver {
  Span<Contact> contacts;
  Span<Float4> moves;
  bool rough;  ///< Whether the step's slip is only its error, which the next should take back.

  template <class Real>
  PLIANT_FN void operator()(Items<Real> items) const {
    const ContactLanes contact(contacts, items);
    const Barrier<Real> barrier = contact.barrier();
    const Vec3<Real> relative = contact.relative(moves);
    const Vec3<Real> slip = contact.slip(relative);
    const Real load = items.load(contacts, &Contact::anchor).w;
    items.store(contacts, &Contact::anchor, {rough ? slip : contact.friction().held(slip), load});
    const Real hardness = items.load(contacts, &Contact::status).xyz.x;
    const Mask<Real> roomy = contact.gap(relative) > barrier.floor * barrier.reach * 2.5F;
    const Real softened = select(roomy, max(hardness * 0.7F, Real(1.0F)), hardness);
    items.store(contacts, &Contact::status,
                {{softened, where(load > Real(0.0F), Real(was_loaded)), Real(1.0F)}, Real(0.0F)});
  }
};

}  // namespace pliant
