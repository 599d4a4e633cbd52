#include "engine/solver/clusters.hpp"

#include <algorithm>
#include <cstdint>
#include <glm/gtc/bitfield.hpp>
#include <limits>
#include <numeric>
#include <queue>
#include <utility>

#include "engine/mesh/adjacency.hpp"
#include "engine/mesh/bounds.hpp"

namespace pliant {
namespace {

constexpr float unreached = std::numeric_limits<float>::infinity();

/// The mesh's edges, by vertex.
struct Graph {
  Lists neighbours;
  std::vector<float>
      lengths;  ///< Over the mesh's size, and rounded so that ties break alike at any scale and place.
};

Graph graph_of(std::span<const glm::dvec3> positions, std::span<const glm::ivec4> tets) {
  const double size = bounds_of(positions).diagonal();
  Graph graph{neighbours_by_vertex(tets, tets_by_vertex(tets, std::ssize(positions))), {}};
  graph.lengths.reserve(graph.neighbours.items.size());
  for (int vertex = 0; vertex < std::ssize(positions); ++vertex) {
    for (const int other : graph.neighbours[vertex])
      graph.lengths.push_back(static_cast<float>(glm::distance(positions[vertex], positions[other]) / size));
  }
  return graph;
}

/// Each vertex's nearest seed, and how far that is.
struct Regions {
  std::vector<int> seeds;
  std::vector<int> owner;
  std::vector<float> distance;

  explicit Regions(std::size_t vertices) : owner(vertices, 0), distance(vertices, unreached) {}

  /// Dijkstra's search from new seeds, which stops where older ones are nearer.
  void add(const Graph& graph, std::span<const int> new_seeds) {
    using Entry = std::pair<float, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
    const auto reach = [&](int vertex, float length, int seed) {
      distance[vertex] = length;
      owner[vertex] = seed;
      front.emplace(length, vertex);
    };
    for (const int seed : new_seeds) {
      reach(seed, 0, static_cast<int>(seeds.size()));
      seeds.push_back(seed);
    }
    while (!front.empty()) {
      const auto [length, vertex] = front.top();
      front.pop();
      if (length > distance[vertex]) continue;
      for (int i = graph.neighbours.starts[vertex]; i < graph.neighbours.starts[vertex + 1]; ++i) {
        const int other = graph.neighbours.items[i];
        if (length + graph.lengths[i] < distance[other])
          reach(other, length + graph.lengths[i], owner[vertex]);
      }
    }
  }

  /// For each region, its vertex nearest to its centroid.
  [[nodiscard]] std::vector<int> centres(std::span<const glm::dvec3> positions) const {
    std::vector<glm::dvec4> sums(seeds.size(), glm::dvec4(0));
    for (int vertex = 0; vertex < std::ssize(owner); ++vertex)
      sums[owner[vertex]] += glm::dvec4(positions[vertex], 1);
    std::vector<int> best = seeds;
    for (int vertex = 0; vertex < std::ssize(owner); ++vertex) {
      const glm::dvec3 centroid = glm::dvec3(sums[owner[vertex]]) / sums[owner[vertex]].w;
      int& centre = best[owner[vertex]];
      if (glm::distance(positions[vertex], centroid) < 0.999 * glm::distance(positions[centre], centroid)) {
        centre = vertex;
      }
    }
    return best;
  }
};

/// A place along the Z-order curve through a cube around `bounds`.
std::uint32_t curve_place(const glm::dvec3& point, const Bounds& bounds) {
  const glm::uvec3 cell((point - bounds.min) * (1023 / bounds.diagonal()));
  return static_cast<std::uint32_t>(glm::bitfieldInterleave(cell.x, cell.y, cell.z));
}

/// Halves the vertices across their longest side, again and again, at multiples of `size` while they are
/// more.
void order_by_halves(std::span<const glm::dvec3> positions, std::span<int> vertices, int size) {
  const auto count = static_cast<int>(vertices.size());
  if (count < 2) return;
  Bounds bounds;
  for (const int vertex : vertices) bounds.include(positions[vertex]);
  const int left = count > size ? (count + size - 1) / size / 2 * size : count / 2;
  const int axis = bounds.longest_axis();
  std::ranges::nth_element(vertices, vertices.begin() + left, {},
                           [&](int vertex) { return std::pair(positions[vertex][axis], vertex); });
  order_by_halves(positions, vertices.first(left), size);
  order_by_halves(positions, vertices.subspan(left), size);
}

}  // namespace

std::vector<Cluster> find_clusters(std::span<const glm::dvec3> positions, std::span<const glm::ivec4> tets,
                                   int count) {
  const Graph graph = graph_of(positions, tets);
  Regions regions(positions.size());
  while (std::ssize(regions.seeds) < count) {
    const int farthest =
        static_cast<int>(std::ranges::max_element(regions.distance) - regions.distance.begin());
    if (regions.distance[farthest] == 0) break;
    regions.add(graph, {&farthest, 1});
  }
  // The farthest points lie on the surface. Lloyd's iteration draws them in.
  for (int round = 0; round < 2; ++round) {
    const std::vector<int> centres = regions.centres(positions);
    regions = Regions(positions.size());
    regions.add(graph, centres);
  }

  const Bounds bounds = bounds_of(positions);
  std::vector<std::pair<std::uint32_t, int>> order;
  order.reserve(positions.size());
  for (int vertex = 0; vertex < std::ssize(positions); ++vertex) {
    order.emplace_back(curve_place(positions[vertex], bounds), vertex);
  }
  std::ranges::sort(order);
  std::vector<Cluster> clusters;
  for (const int centre : regions.centres(positions)) clusters.push_back({{}, centre});
  for (const auto& [place, vertex] : order) clusters[regions.owner[vertex]].vertices.push_back(vertex);
  const int axis = bounds.longest_axis();
  std::ranges::stable_sort(clusters, {},
                           [&](const Cluster& cluster) { return positions[cluster.centre][axis]; });
  return clusters;
}

std::vector<Cluster> split_into_clusters(std::span<const glm::dvec3> positions, int size) {
  std::vector<int> order(positions.size());
  std::iota(order.begin(), order.end(), 0);
  order_by_halves(positions, order, size);
  std::vector<Cluster> clusters;
  for (long first = 0; first < std::ssize(order); first += size) {
    const auto begin = order.begin() + first;
    clusters.push_back({{begin, begin + std::min<long>(size, order.end() - begin)}, *begin});
  }
  return clusters;
}

}  // namespace pliant
