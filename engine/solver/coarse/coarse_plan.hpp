#pragma once

#include <vector>

#include "engine/compute/span.hpp"
#include "engine/solver/layout.hpp"

namespace pliant {

/// Three translations, then three rotations about the cluster's centre vertex.
inline constexpr int rigid_modes = 6;

/// Where a cluster sits in its family's dense matrix. Each family has a run of the columns of coarse vectors,
/// padded to whole blocks.
struct CoarseCluster {
  int centre;        ///< A vertex.
  int index;         ///< Among its family's clusters.
  int count;         ///< Of those.
  int first_column;  ///< Of its family.
  int stride;        ///< Columns that its family has.
  int matrix;        ///< Where its family's matrix starts.
  float mu, lambda, viscosity;
  int body;
  int used_modes;  ///< Its translations alone, where its free vertices are too few to tell its rotations
                   ///< apart.
  int reach;       ///< Neither it nor an earlier cluster is coupled to one whose index is this or more.

  [[nodiscard]] PLIANT_FN long entry(int row_cluster, int mode, int column) const {
    return matrix + static_cast<long>(rigid_modes * row_cluster + mode) * stride + column;
  }
};

/// A tet that the rigid motions of two clusters, or of one, deform: it straddles them, or a handle holds it.
struct Coupling {
  Int4 vertices;
  Float4 rest;  ///< x: the stiffening over the volume.
};

struct ClusterPair {
  int a, b;
};

struct CoarsePlan {
  std::vector<CoarseCluster> clusters;
  std::vector<Range> cluster_columns;  ///< [0, stride) for each cluster.
  std::vector<Coupling> couplings;
  std::vector<ClusterPair> blocks;
  std::vector<Range> block_couplings;
  std::vector<ClusterPair> spring_blocks;
  std::vector<Range> block_springs;  ///< Of `springs`.
  std::vector<int> springs;
  int columns = 0;
  int entries = 0;
  int most_clusters = 0;
};

/// Whether any body is stiff enough to gain from it. Where inertia rules, the diagonal does as well for less.
bool needs_coarse_space(const Layout& layout, double time_step);

/// `holders` are those of VertexView.
CoarsePlan plan_coarse_space(const Model& model, const Layout& layout, const std::vector<Int4>& holders);

}  // namespace pliant
