#include "engine/contact/surface.hpp"

#include <algorithm>
#include <array>

#include "engine/mesh/bounds.hpp"

namespace pliant {
namespace {

struct Leaf {
  glm::vec3 centre;
  int primitive;
  int body;
};

int lowest_vertex(const Primitive& primitive) { return std::ranges::min(primitive.vertices); }

/// Reorders a run of leaves, and returns where to cut it: between bodies, which move apart, or else across
/// its longest side.
int split(std::vector<Leaf>& leaves, Range run) {
  const auto first = leaves.begin() + run.begin;
  const auto last = leaves.begin() + run.end;
  const auto middle = first + (last - first) / 2;
  if (first->body != last[-1].body) {
    const auto same_body = [&](const Leaf& leaf) { return leaf.body == middle->body; };
    const auto cut =
        same_body(*first) ? std::find_if_not(middle, last, same_body) : std::find_if(first, last, same_body);
    return static_cast<int>(cut - leaves.begin());
  }
  Bounds bounds;
  for (auto leaf = first; leaf != last; ++leaf) bounds.include(leaf->centre);
  const int axis = bounds.longest_axis();
  // Whole fours to the left leave few nodes with room to spare.
  const int count = run.end - run.begin;
  const int left = count > 4 ? (count + 7) / 8 * 4 : count / 2;
  std::nth_element(first, first + left, last,
                   [&](const Leaf& a, const Leaf& b) { return a.centre[axis] < b.centre[axis]; });
  return run.begin + left;
}

/// Appends the children of a node that has several leaves.
void add_children(std::vector<TreeNode>& nodes, std::vector<Leaf>& leaves, Range run) {
  const auto add = [&](int begin, int end) { nodes.push_back({0, 0, {begin, end}}); };
  if (run.end - run.begin <= 4) {
    for (int leaf = run.begin; leaf < run.end; ++leaf) add(leaf, leaf + 1);
    return;
  }
  const int cut = split(leaves, run);
  for (const Range half : {Range{run.begin, cut}, Range{cut, run.end}}) {
    const int quarter = half.end - half.begin > 4 ? split(leaves, half) : half.end;
    add(half.begin, quarter);
    if (quarter < half.end) add(quarter, half.end);
  }
}

template <class Wanted>
Tree build_tree(std::span<const Primitive> primitives, std::span<const glm::dvec3> rest, int soft_vertices,
                Wanted wanted) {
  Tree tree;
  std::vector<Leaf> leaves;
  for (int index = 0; index < std::ssize(primitives); ++index) {
    const Primitive& primitive = primitives[index];
    if (!wanted(primitive)) continue;
    Bounds bounds;
    for (const int vertex : primitive.vertices) bounds.include(rest[vertex] - rest.front());
    leaves.push_back({bounds.centre(), index, primitive.body});
    if (primitive.vertices[0] < soft_vertices) ++tree.soft_leaves;
  }
  if (leaves.empty()) return tree;

  tree.nodes.push_back({0, 0, {0, static_cast<int>(leaves.size())}});
  for (Range level{0, 1}; level.begin < level.end; level = {level.end, static_cast<int>(tree.nodes.size())}) {
    tree.levels.push_back(level);
    for (int node = level.begin; node < level.end; ++node) {
      const Range run = tree.nodes[node].leaves;
      const int first_child = static_cast<int>(tree.nodes.size());
      if (run.end - run.begin > 1) add_children(tree.nodes, leaves, run);
      const int children = static_cast<int>(tree.nodes.size()) - first_child;
      tree.nodes[node] = {children > 0 ? first_child : leaves[run.begin].primitive, children, run};
    }
  }
  for (const Leaf& leaf : leaves) tree.leaves.push_back(leaf.primitive);
  return tree;
}

}  // namespace

Surface build_surface(std::span<const Primitive> triangles, std::span<const glm::dvec3> rest,
                      std::span<const int> bodies, int soft_vertices) {
  Surface surface;
  std::vector<Primitive>& primitives = surface.primitives;
  std::vector<bool> has_point(rest.size());
  for (const Primitive& triangle : triangles) {
    primitives.push_back(triangle);
    for (int corner = 0; corner < 3; ++corner) {
      const int vertex = triangle.vertices[corner];
      const auto [low, high] = std::minmax(vertex, triangle.vertices[(corner + 1) % 3]);
      primitives.push_back({{low, high, high}, triangle.body});
      if (!has_point[vertex]) primitives.push_back({{vertex, vertex, vertex}, triangle.body});
      has_point[vertex] = true;
    }
  }
  for (int vertex = 0; vertex < soft_vertices; ++vertex) {
    if (!has_point[vertex]) primitives.push_back({{vertex, vertex, vertex}, bodies[vertex]});
  }
  const auto order = [](const Primitive& p) {
    return std::array{lowest_vertex(p), p.vertices[0], p.vertices[1], p.vertices[2]};
  };
  std::ranges::sort(primitives, {}, order);
  primitives.erase(std::ranges::unique(primitives, {}, order).begin(), primitives.end());
  const int ground = static_cast<int>(rest.size()) - 1;
  primitives.push_back({{ground, ground, ground}, bodies[ground]});

  const auto off_ground = std::span(primitives).first(primitives.size() - 1);
  surface.points = build_tree(off_ground, rest, soft_vertices,
                              [&](const Primitive& p) { return p.is_point() && has_point[p.vertices[0]]; });
  surface.edges = build_tree(off_ground, rest, soft_vertices, [](const Primitive& p) { return p.is_edge(); });
  surface.triangles = build_tree(off_ground, rest, soft_vertices,
                                 [](const Primitive& p) { return !p.is_point() && !p.is_edge(); });
  for (int index = 0; index + 1 < std::ssize(primitives); ++index) {
    if (!has_point[primitives[index].vertices[0]]) surface.inner_points.push_back(index);
  }
  return surface;
}

Tree build_triangle_tree(std::span<const Primitive> triangles, std::span<const glm::dvec3> rest,
                         int soft_vertices) {
  return build_tree(triangles, rest, soft_vertices, [](const Primitive& /*triangle*/) { return true; });
}

int primitives_before(const Surface& surface, int vertex) {
  return static_cast<int>(std::ranges::lower_bound(surface.primitives, vertex, {}, lowest_vertex) -
                          surface.primitives.begin());
}

}  // namespace pliant
