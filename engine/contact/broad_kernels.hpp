#pragma once

#include "engine/compute/key_queue.hpp"
#include "engine/contact/box_tree.hpp"
#include "engine/contact/path.hpp"

namespace pliant {

/// Sets bit 2a + b of `strayed` if end a of the path is beyond the margin of end b of the reference.
struct FindStrays {
  Path path;
  Reference reference;
  Span<Float4> allowance;  ///< See BroadPhase::set_allowance.
  Span<unsigned> strayed;

  template <class Real>
  PLIANT_FN void operator()(Items<Real> items) const {
    const Vec3<Real> base = items.load(path.base).xyz;
    const Vec3<Real> ends[2] = {base + items.load(path.from).xyz, base + items.load(path.to).xyz};
    const Vec3<Real> before[2] = {items.load(reference.ends[0]).xyz, items.load(reference.ends[1]).xyz};
    const Real limit = square(items.load(allowance).xyz.x);
    unsigned bits = 0;
    PLIANT_UNROLL
    for (int bit = 0; bit < 4; ++bit) {
      bits |= any(!(norm2(ends[bit / 2] - before[bit % 2]) <= limit)) ? 1U << bit : 0U;
    }
    if (bits != 0) atomic_or(strayed[0], bits);
  }
};

struct SetReference {
  Path path;
  Reference reference;
  Span<Float4> allowance;

  template <class Real>
  PLIANT_FN void operator()(Items<Real> items) const {
    const Vec3<Real> base = items.load(path.base).xyz;
    const Vec3<Real> from = base + items.load(path.from).xyz;
    const Vec3<Real> to = base + items.load(path.to).xyz;
    const Vec3<Real> allowed = items.load(allowance).xyz;
    const Real padding = allowed.x + allowed.y + max(max_norm(from), max_norm(to)) * (4 * epsilon);
    items.store(reference.ends[0], {from, padding});
    items.store(reference.ends[1], {to, padding});
  }
};

/// Walks a tree with neighbouring points or edges, one in each lane, and queues the pairs whose boxes may
/// meet.
struct FindOverlaps {
  TreeView tree;
  Span<int> queries;  ///< Primitives: points for the tree of triangles, or the leaves of the tree of edges.
  int first_query;
  int leaf_limit;  ///< Leaves from here on are left out.
  bool edges;      ///< Then each pair is found from its earlier leaf.

  PairKeys names;
  Reference reference;
  KeyQueue queue;

  template <class Real>
  PLIANT_FN void operator()(Items<Real> local) const {
    const Items<Real> items{first_query + local.first, first_query + local.last};
    const auto corner = [&](int end, int which) PLIANT_LAMBDA {
      return items.gather([&](int item) PLIANT_LAMBDA {
        return reference.ends[end][names.primitives[queries[item]].vertices[which]];
      });
    };
    MovingBoxes<Real> boxes;
    PLIANT_UNROLL
    for (int end = 0; end < 2; ++end) {
      const Vec4<Real> a = corner(end, 0);
      const Vec4<Real> b = corner(end, 1);
      boxes.low[end] = min(a.xyz, b.xyz) - Vec3<Real>::all(max(a.w, b.w));
      boxes.high[end] = max(a.xyz, b.xyz) + Vec3<Real>::all(max(a.w, b.w));
    }

    KeyQueue::Batch<8 * width<Real>> found(queue);
    walk(items, boxes, found);
    found.flush();
  }

  template <class Real, class Found>
  PLIANT_FN void walk(Items<Real> items, const MovingBoxes<Real>& boxes, Found& found) const {
    // Vertex numbers and places in the tree as lanes. Floats are compared, and these bits are normal floats.
    const auto as_float = [](int number)
                              PLIANT_LAMBDA { return __builtin_bit_cast(float, number + (1 << 23)); };
    const Vec4<Real> own = items.gather([&](int item) PLIANT_LAMBDA {
      const Primitive query = names.primitives[queries[item]];
      return Float4{as_float(query.vertices[0]), as_float(query.vertices[1]), as_float(edges ? item + 1 : 0),
                    0};
    });
    const int first_leaf = edges ? items.first + 1 : 0;

    const auto visit_leaf = [&](const TreeNode& leaf, const Mask<Real>& meets) PLIANT_LAMBDA {
      Mask<Real> wanted = meets && items.in_use() && own.xyz.z <= Real(as_float(leaf.leaves.begin));
      PLIANT_UNROLL
      for (int corner = 0; corner < 3; ++corner) {
        const Real vertex(as_float(names.primitives[leaf.first].vertices[corner]));
        wanted = wanted && own.xyz.x != vertex && own.xyz.y != vertex;
      }
      for_true_lanes<Real>(
          wanted, [&](int lane) PLIANT_LAMBDA { found.add(names.key(queries[items[lane]], leaf.first)); });
    };

    Range stack[tree_stack_size];  // Of nodes that are siblings.
    int depth = 0;
    stack[depth++] = {0, 1};
    while (depth > 0) {
      const Range siblings = stack[--depth];
      // A GPU's thread tests all four at once, and so waits for memory once.
      unsigned missed = 0;
      if constexpr (width<Real> == 1) {
        PLIANT_UNROLL
        for (int child = 0; child < 4; ++child)
          missed |=
              boxes.may_meet(tree.boxes[min(siblings.begin + child, siblings.end - 1)]) ? 0U : 1U << child;
      }
      for (int index = siblings.begin; index < siblings.end; ++index) {
        if ((missed >> (index - siblings.begin) & 1U) != 0) continue;
        const TreeNode node = tree.nodes[index];
        if (node.leaves.end <= first_leaf || node.leaves.begin >= leaf_limit) continue;
        const Mask<Real> meets = width<Real> == 1 ? Mask<Real>(true) : boxes.may_meet(tree.boxes[index]);
        if (node.children == 0) {
          visit_leaf(node, meets);
        } else {
          stack[depth] = {node.first, node.first + node.children};
          depth += static_cast<int>(any(meets));
        }
      }
    }
  }
};

/// Several walks in one launch, which on a GPU lasts as long as its slowest thread.
struct FindAllOverlaps {
  static constexpr int count = 3;
  FindOverlaps walks[count];
  Range items[count];  ///< Of each, from a multiple of block_size on.

  template <class Real>
  PLIANT_FN void operator()(Items<Real> all) const {
    int walk = 0;
    while (walk + 1 < count && all.first >= items[walk + 1].begin) ++walk;
    const Range own = items[walk];
    if (all.first < own.end)
      walks[walk](Items<Real>{all.first - own.begin, min(all.last, own.end - 1) - own.begin});
  }
};

/// Queues the points that come near the ground.
struct FindGrounded {
  Span<int> points;
  PairKeys names;
  Reference reference;
  KeyQueue queue;

  template <class Real>
  PLIANT_FN void operator()(Items<Real> items) const {
    const auto lowest = [&](int end) PLIANT_LAMBDA {
      const Vec4<Real> point = items.gather([&](int item) PLIANT_LAMBDA {
        return reference.ends[end][names.primitives[points[item]].vertices[0]];
      });
      return point.xyz.y - point.w;
    };
    const Float4 ground = reference.ends[0][reference.ends[0].size - 1];
    KeyQueue::Batch<width<Real>> found(queue);
    for_true_lanes<Real>(
        !(min(lowest(0), lowest(1)) > Real(ground.y + ground.w)) && items.in_use(),
        [&](int lane) PLIANT_LAMBDA {
          found.add(names.key(points[items[lane]], static_cast<int>(names.primitives.size) - 1));
        });
    found.flush();
  }
};

/// Queues the overlaps that no plane keeps further apart than their reach and margins.
struct KeepNear {
  Span<Key> overlaps;
  PairKeys names;
  Reference reference;
  Span<Float4> allowance, rest;
  KeyQueue queue;

  template <class Real>
  PLIANT_FN void operator()(Items<Real> items) const {
    const Pairs<Real> pairs(items, [&](int item) PLIANT_LAMBDA { return names.pair(overlaps[item]); });
    const PairGeometry<Real> start = pairs.geometry(reference.ends[0]);
    const PairGeometry<Real> end = pairs.geometry(reference.ends[1]);
    const Vec3<Real> normal = closest_points(start.plus(Real(1.0F), end)).normal;
    const Real rounding = max(start.size(), end.size()) * (4 * epsilon);
    const Real room = min(start.gap_along(normal), end.gap_along(normal)) - rounding -
                      (pairs.corner(reference.ends[0], 0).w + pairs.corner(reference.ends[0], 3).w);
    if (!any(!(room > Real(0.0F)))) return;

    const Real padded_for = pairs.corner(allowance, 0).xyz.y + pairs.corner(allowance, 3).xyz.y;
    const Real to_spare = max(padded_for - pairs.reach_at_rest(rest), Real(0.0F));
    KeyQueue::Batch<width<Real>> kept(queue);
    for_true_lanes<Real>(!(room + to_spare > Real(0.0F)) && items.in_use(),
                         [&](int lane) PLIANT_LAMBDA { kept.add(overlaps[items[lane]]); });
    kept.flush();
  }
};

struct DescribePairs {
  Span<Key> keys;
  PairKeys names;
  Span<Float4> rest;
  Span<Pair> described;

  template <class Real>
  PLIANT_FN void operator()(Items<Real> items) const {
    const Pairs<Real> pairs(items, [&](int item) PLIANT_LAMBDA { return names.pair(keys[item]); });
    items.scatter({{pairs.traits.x, pairs.traits.y, pairs.reach_at_rest(rest)}, Real(0.0F)},
                  [&](int item, const Float4& row) PLIANT_LAMBDA {
                    described[item] = {pairs.lanes[item - items.first].vertices, row};
                  });
  }
};

}  // namespace pliant
