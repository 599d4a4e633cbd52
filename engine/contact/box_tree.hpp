#pragma once

#include <vector>

#include "engine/compute/executor.hpp"
#include "engine/contact/surface.hpp"

namespace pliant {

/// A box that moves linearly from the start of a path to its end.
struct MovingBox {
  Float4 low[2], high[2];
};

/// Where the vertices were at each end of a path. w: padding, m.
struct Reference {
  Span<Float4> ends[2];
};

/// A MovingBox for each lane.
template <class Real>
struct MovingBoxes {
  Vec3<Real> low[2], high[2];

  /// Two boxes stay apart if the same plane parts them at both ends, so common motion adds no pairs.
  [[nodiscard]] PLIANT_FN Mask<Real> may_meet(const MovingBox& box) const {
    const auto gaps = [&](int end) PLIANT_LAMBDA { return low[end] - broadcast<Real>(box.high[end]); };
    const auto back_gaps = [&](int end) PLIANT_LAMBDA { return broadcast<Real>(box.low[end]) - high[end]; };
    const Vec3<Real> gap = max(min(gaps(0), gaps(1)), min(back_gaps(0), back_gaps(1)));
    return !(max(max(gap.x, gap.y), gap.z) > Real(0.0F));
  }
};

/// Three for each level, and a level at least halves the leaves.
inline constexpr int tree_stack_size = 96;

struct TreeView {
  Span<TreeNode> nodes;
  Span<MovingBox> boxes;

  /// Calls visit(primitive) for each leaf that meets(MovingBox), as all its ancestors do, from right to left.
  /// It may leave out the `unwanted` leaves.
  template <class Meets, class Visit>
  PLIANT_FN void walk(Range unwanted, const Meets& meets, const Visit& visit) const {
    int stack[tree_stack_size];
    int depth = 0;
    stack[depth++] = 0;
    while (depth > 0) {
      const TreeNode node = nodes[stack[--depth]];
      if (node.children == 0) visit(node.first);
      for (int child = node.first; child < node.first + node.children; ++child) {
        const Range leaves = nodes[child].leaves;
        stack[depth] = child;
        depth += static_cast<int>(meets(boxes[child])) &
                 static_cast<int>(leaves.begin < unwanted.begin || leaves.end > unwanted.end);
      }
    }
  }
};

/// Fits the boxes of one level.
struct FitBoxes {
  TreeView tree;
  int first_node;
  Span<Primitive> primitives;
  Reference reference;

  PLIANT_FN void operator()(int item) const {
    const TreeNode node = tree.nodes[first_node + item];
    MovingBox box;
    PLIANT_UNROLL
    for (int end = 0; end < 2; ++end) {
      Float4 low{huge, huge, huge, 0};
      Float4 high{-huge, -huge, -huge, 0};
      for (int child = node.first; child < node.first + node.children; ++child) {
        low = min(low, tree.boxes[child].low[end]);
        high = max(high, tree.boxes[child].high[end]);
      }
      if (node.children == 0) {
        PLIANT_UNROLL
        for (int corner = 0; corner < 3; ++corner) {
          const Float4 point = reference.ends[end][primitives[node.first].vertices[corner]];
          const Float4 padding{point.w, point.w, point.w, point.w};
          low = min(low, point - padding);
          high = max(high, point + padding);
        }
      }
      box.low[end] = low;
      box.high[end] = high;
    }
    tree.boxes[first_node + item] = box;
  }
};

struct BoxTree {
  BoxTree(Memory& memory, const Tree& tree)
      : nodes(memory, tree.nodes),
        boxes(memory, nodes.size()),
        levels(tree.levels),
        leaves(static_cast<int>(tree.leaves.size())),
        soft_leaves(tree.soft_leaves) {}

  [[nodiscard]] TreeView view() const { return {nodes.span(), boxes.span()}; }

  template <Executor Exec>
  void fit(Exec& exec, Span<Primitive> primitives, const Reference& reference) const {
    for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
      exec.for_each("broad phase/fit boxes", level->end - level->begin,
                    FitBoxes{view(), level->begin, primitives, reference});
    }
  }

  Buffer<TreeNode> nodes;
  Buffer<MovingBox> boxes;
  std::vector<Range> levels;
  int leaves, soft_leaves;
};

}  // namespace pliant
