#include "engine/solver/layout.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/compute/real.hpp"

#include "engine/mesh/bounds.hpp"

#include "engine/mesh/adjacency.hpp"
#include "engine/solver/clusters.hpp"
#include "engine/solver/islands.hpp"

namespace pliant {
namespace {

/// Inverting the coarse matrix costs the cube of this, so it keeps pace with an iteration.
constexpr int most_clusters = 192;
int cluster_count(std::size_t tets) {
  return std::min(static_cast<int>(1.5 * std::cbrt(tets)), most_clusters);
}

/// Vertices in a cluster of cloth, which is only a unit of work: one for each thread of a GPU's block.
constexpr int cloth_cluster_size = 256;

/// An automatic spring, over the stiffness of the vertex that it ties.
constexpr double firm_binding = 4;
constexpr double firm_seam = 0.5;

/// The soft bodies, in sets that springs join. A set has at most as many as a coarse matrix has clusters.
std::vector<std::vector<int>> find_families(const Model& model, std::span<const unsigned> links) {
  const auto bodies = static_cast<int>(model.bodies.size());
  const auto is_soft = [&](int body) { return model.bodies[body].is_soft(); };
  const PerBody<int> eldest = find_islands(links, bodies + 1, is_soft);
  std::vector<std::vector<int>> families;
  std::vector<std::size_t> open(bodies);  // By eldest: the family that its relatives join.
  for (int body = 0; body < bodies; ++body) {
    if (!is_soft(body)) continue;
    if (eldest[body] == body || families[open[eldest[body]]].size() == most_clusters) {
      open[eldest[body]] = families.size();
      families.emplace_back();
    }
    families[open[eldest[body]]].push_back(body);
  }
  return families;
}

class Builder {
 public:
  Builder(const Model& model, std::span<const glm::dvec3> rest) : model_(model), start_(rest) {
    layout_.bound = binding_links(model);
    layout_.place.resize(model.vertex_count);
    layout_.bodies.resize(model.bodies.size());
  }

  void add_soft_bodies() {
    for (const std::vector<int>& family : find_families(model_, layout_.bound)) {
      std::size_t tets = 0;
      for (const int body : family) tets += model_.bodies[body].mesh.tets.size();
      const auto first = static_cast<int>(layout_.clusters.size());
      for (const int body : family) {
        if (model_.bodies[body].is_cloth()) {
          add_cloth(body);
          continue;
        }
        const std::size_t share = cluster_count(tets) * model_.bodies[body].mesh.tets.size() / tets;
        add_solid(body, std::max(static_cast<int>(share), 1));
      }
      layout_.families.push_back({first, static_cast<int>(layout_.clusters.size())});
    }
  }

  void add_collider(int index) {
    const Body& body = model_.bodies[index];
    for (int vertex = 0; vertex < std::ssize(body.mesh.positions); ++vertex) add_vertex(body, vertex);
    finish(index, {});
  }

  void add_springs(const Binding& binding) {
    const Body& target = model_.bodies[binding.target];
    for (const auto& [own, anchors, weights] : binding.springs) {
      Layout::Spring spring{place(model_.bodies[binding.body], own), {}, weights, 0};
      for (int corner = 0; corner < 4; ++corner) spring.anchors[corner] = place(target, anchors[corner]);
      const float other = target.is_soft() ? layout_.stiffnesses[spring.anchors.x] : huge;
      spring.closing_time = binding.closing_time.value_or(-1);
      spring.stiffness = binding.stiffness ? *binding.stiffness / static_cast<double>(binding.springs.size())
                                           : (binding.closing_time ? firm_seam : firm_binding) *
                                                 std::min(layout_.stiffnesses[spring.vertex], other);
      layout_.springs.push_back(spring);
    }
  }

  Layout take() {
    const std::span<const glm::dvec3> solids(layout_.rest.data(), layout_.masses.size());
    if (!solids.empty()) layout_.origin = bounds_of(solids).centre();
    layout_.rest.emplace_back(layout_.origin.x, model_.description.ground_height.value_or(0),
                              layout_.origin.z);
    layout_.body_of.push_back(layout_.body_count());
    std::ranges::stable_sort(layout_.springs, {}, &Layout::Spring::vertex);
    return std::move(layout_);
  }

 private:
  int& place(const Body& body, int vertex) { return layout_.place[body.first_vertex + vertex]; }

  void add_vertex(const Body& body, int vertex) {
    place(body, vertex) = layout_.vertex_count();
    layout_.rest.push_back(start_[body.first_vertex + vertex]);
  }

  void add_solid(int index, int clusters) {
    const Body& body = model_.bodies[index];
    add_clusters(index, find_clusters(body.mesh.positions, body.mesh.tets, clusters),
                 lump_solid(body, model_.description.bodies[index].material));
    add_tets(body, layout_.bodies[index].clusters.begin);
  }

  void add_cloth(int index) {
    const Body& body = model_.bodies[index];
    std::vector<Facet> facets = facets_of(model_, index);
    add_clusters(index, split_into_clusters(body.mesh.positions, cloth_cluster_size),
                 lump_cloth(body, facets, model_.description.bodies[index].fabric));
    for (Facet& facet : facets) {
      for (int& vertex : facet.vertices) vertex = place(body, vertex);
    }
    const auto lowest = [](const Facet& facet) {
      return std::min({facet.vertices[0], facet.vertices[1], facet.vertices[2]});
    };
    std::ranges::stable_sort(facets, {}, lowest);
    const auto first_from = [&](int vertex) {
      return static_cast<int>(std::ssize(layout_.facets) +
                              (std::ranges::lower_bound(facets, vertex, {}, lowest) - facets.begin()));
    };
    for (int cluster = layout_.bodies[index].clusters.begin; cluster < std::ssize(layout_.clusters);
         ++cluster) {
      const Range vertices = layout_.cluster_vertices[cluster];
      layout_.clusters[cluster].facets = {first_from(vertices.begin), first_from(vertices.end)};
    }
    layout_.facets.insert(layout_.facets.end(), facets.begin(), facets.end());
  }

  void add_clusters(int index, const std::vector<Cluster>& clusters, const Lumped& lumped) {
    const Body& body = model_.bodies[index];
    const int first_cluster = static_cast<int>(layout_.clusters.size());
    for (const Cluster& cluster : clusters) {
      const int first = layout_.vertex_count();
      for (const int vertex : cluster.vertices) {
        add_vertex(body, vertex);
        layout_.masses.push_back(lumped.mass[vertex]);
        layout_.stiffnesses.push_back(static_cast<float>(lumped.stiffness[vertex]));
      }
      layout_.cluster_vertices.push_back({first, layout_.vertex_count()});
      layout_.clusters.push_back({index, place(body, cluster.centre)});
    }
    finish(index, lumped).clusters = {first_cluster, static_cast<int>(layout_.clusters.size())};
  }

  /// In the order of their lowest vertices.
  void add_tets(const Body& body, int first_cluster) {
    const int first_vertex = layout_.cluster_vertices[first_cluster].begin;
    const auto renumbered = [&](const glm::ivec4& t) {
      return glm::ivec4(place(body, t.x), place(body, t.y), place(body, t.z), place(body, t.w));
    };
    const auto lowest = [&](const glm::ivec4& t) { return std::min({t.x, t.y, t.z, t.w}) - first_vertex; };
    const Lists by_lowest = make_lists(std::ssize(body.mesh.positions), [&](const auto& visit) {
      for (int tet = 0; tet < std::ssize(body.mesh.tets); ++tet)
        visit(lowest(renumbered(body.mesh.tets[tet])), tet);
    });
    const auto first_from = [&](int vertex) {
      return static_cast<int>(layout_.tets.size()) + by_lowest.starts[vertex - first_vertex];
    };
    for (int cluster = first_cluster; cluster < std::ssize(layout_.clusters); ++cluster) {
      const Range vertices = layout_.cluster_vertices[cluster];
      layout_.clusters[cluster].tets = {first_from(vertices.begin), first_from(vertices.end)};
    }
    for (const int tet : by_lowest.items) {
      layout_.tets.push_back(renumbered(body.mesh.tets[tet]));
      layout_.stiffening.push_back(body.stiffening_of(tet));
    }
  }

  Layout::BodyPart& finish(int index, const Lumped& lumped) {
    const Body& body = model_.bodies[index];
    for (const glm::ivec3& t : body.mesh.triangles) {
      layout_.triangles.push_back({{place(body, t.x), place(body, t.y), place(body, t.z)}, index});
    }
    Layout::BodyPart& part = layout_.bodies[index];
    part.vertices = {layout_.vertex_count() - static_cast<int>(body.mesh.positions.size()),
                     layout_.vertex_count()};
    layout_.body_of.resize(layout_.vertex_count(), index);
    part.scale = scale_of(body, lumped);
    return part;
  }

  const Model& model_;
  std::span<const glm::dvec3> start_;
  Layout layout_;
};

}  // namespace

Layout lay_out(const Model& model, std::span<const glm::dvec3> rest) {
  const int count = static_cast<int>(model.bodies.size());
  Builder builder(model, rest);
  builder.add_soft_bodies();
  for (int body = 0; body < count; ++body) {
    if (!model.bodies[body].is_soft()) builder.add_collider(body);
  }
  for (const Binding& binding : model.bindings) builder.add_springs(binding);
  return builder.take();
}

}  // namespace pliant
