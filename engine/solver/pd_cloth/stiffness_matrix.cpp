#include "engine/solver/pd_cloth/stiffness_matrix.hpp"

#include <Eigen/SparseCore>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "engine/material/slopes.hpp"
#include "engine/mesh/tet_mesh.hpp"

namespace pliant {
namespace {

using Entries = std::vector<Eigen::Triplet<double>>;

void add_facet(Entries& entries, const Facet& facet, const Layout& layout, const FabricDescription& fabric) {
  const FacetShape shape(facet, layout.rest);
  const auto bending = shape.bending_matrix(fabric.bend);
  for (int a = 0; a < 6; ++a) {
    for (int b = 0; b < 6; ++b) {
      const double value = bending[a][b] + (a < 3 && b < 3 ? shape.stretch_entry(fabric, a, b) : 0);
      if (facet.vertices[a] <= facet.vertices[b])
        entries.emplace_back(facet.vertices[a], facet.vertices[b], value);
    }
  }
}

void add_tet(Entries& entries, const glm::ivec4& tet, const Layout& layout, double mu) {
  const TetCorners x = corners_of(layout.rest, tet);
  const glm::dmat3 rows = glm::transpose(glm::inverse(glm::dmat3(x[1] - x[0], x[2] - x[0], x[3] - x[0])));
  const glm::dvec3 gradients[] = {-(rows[0] + rows[1] + rows[2]), rows[0], rows[1], rows[2]};
  for (int a = 0; a < 4; ++a) {
    for (int b = 0; b < 4; ++b) {
      if (tet[a] <= tet[b])
        entries.emplace_back(tet[a], tet[b],
                             2 * mu * signed_volume(x) * glm::dot(gradients[a], gradients[b]));
    }
  }
}

void add_spring(Entries& entries, const Layout::Spring& spring, int soft_vertices) {
  const auto vertex = [&](int end) { return end == 4 ? spring.vertex : spring.anchors[end]; };
  const auto weight = [&](int end) { return end == 4 ? 1 : -spring.weights[end]; };
  for (int a = 0; a < 5; ++a) {
    for (int b = 0; b < 5; ++b) {
      if (vertex(a) <= vertex(b) && vertex(b) < soft_vertices)
        entries.emplace_back(vertex(a), vertex(b), spring.stiffness * weight(a) * weight(b));
    }
  }
}

}  // namespace

SparseRows stiffness_matrix(const Model& model, const Layout& layout) {
  Entries entries;  // Of the upper triangle.
  for (const Layout::ClusterPart& cluster : layout.clusters) {
    const BodyDescription& body = model.description.bodies[cluster.body];
    for (int facet = cluster.facets.begin; facet < cluster.facets.end; ++facet)
      add_facet(entries, layout.facets[facet], layout, body.fabric);
    const double mu = lame_parameters(body.material.young, body.material.poisson).mu;
    for (int tet = cluster.tets.begin; tet < cluster.tets.end; ++tet)
      add_tet(entries, layout.tets[tet], layout, mu * layout.stiffening[tet]);
  }
  const int size = layout.soft_vertices();
  for (const Layout::Spring& spring : layout.springs) add_spring(entries, spring, size);

  Eigen::SparseMatrix<double> upper(size, size);
  upper.setFromTriplets(entries.begin(), entries.end());
  const Eigen::SparseMatrix<double> whole = upper.selfadjointView<Eigen::Upper>();
  const Eigen::SparseMatrix<double, Eigen::RowMajor> rows = whole;  // The change of order sorts each row.
  return SparseRows::of(rows);
}

}  // namespace pliant
