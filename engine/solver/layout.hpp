#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "engine/compute/span.hpp"
#include "engine/contact/surface.hpp"
#include "engine/scene/model.hpp"
#include "engine/solver/body_scale.hpp"
#include "engine/solver/cloth/facets.hpp"

namespace pliant {

/// A model renumbered for solvers. Vertices run cluster by cluster through the solids and cloth, then through
/// the colliders, and end with one for the ground. Bodies keep the model's numbers, and the ground follows
/// them.
struct Layout {
  struct BodyPart {
    Range vertices{0, 0};
    Range clusters{0, 0};  ///< Empty for a collider.
    BodyScale scale;
  };
  struct ClusterPart {
    int body = 0;
    int centre = 0;      ///< A vertex.
    Range tets{0, 0};    ///< Those whose lowest vertex it has.
    Range facets{0, 0};  ///< Likewise.
  };

  /// One spring of a binding. Its stretch is the first vertex's displacement less the weighted others'.
  struct Spring {
    int vertex = 0;
    glm::ivec4 anchors{0};
    glm::dvec4 weights{0};
    double stiffness = 0;      ///< N/m
    double closing_time = -1;  ///< s for a seam, whose stretch is the difference of those positions instead.
  };

  std::vector<int> place;  ///< For each of the model's vertices, its number here.
  glm::dvec3 origin{0};    ///< Devices hold positions relative to it.
  std::vector<glm::dvec3> rest;
  std::vector<int> body_of;        ///< By vertex.
  std::vector<double> masses;      ///< Of the soft vertices, kg.
  std::vector<float> stiffnesses;  ///< Of the same: the diagonal of the elastic Hessian at rest, N/m.
  std::vector<glm::ivec4> tets;
  std::vector<float> stiffening;  ///< By tet: see Body.
  std::vector<Facet> facets;
  std::vector<Primitive> triangles;
  std::vector<BodyPart> bodies;
  std::vector<ClusterPart> clusters;
  std::vector<Range> cluster_vertices;
  std::vector<Range> families;  ///< The clusters of bodies that springs join, which share a coarse space.
  std::vector<Spring> springs;  ///< In the order of their first vertices.
  std::vector<unsigned> bound;  ///< As Findings::links, for the bodies that bindings join.

  [[nodiscard]] int soft_vertices() const { return static_cast<int>(masses.size()); }
  [[nodiscard]] int vertex_count() const { return static_cast<int>(rest.size()); }
  [[nodiscard]] int body_count() const { return static_cast<int>(bodies.size()); }
  [[nodiscard]] Range vertices_of(Range own_clusters) const {
    return {cluster_vertices[own_clusters.begin].begin, cluster_vertices[own_clusters.end - 1].end};
  }
  [[nodiscard]] bool is_soft(int body) const {
    return body < body_count() && bodies[body].clusters.end > bodies[body].clusters.begin;
  }
};

/// `rest` has every body's vertices in turn.
Layout lay_out(const Model& model, std::span<const glm::dvec3> rest);

}  // namespace pliant
