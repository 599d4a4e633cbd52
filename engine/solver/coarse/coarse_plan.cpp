#include "engine/solver/coarse/coarse_plan.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "engine/compute/table.hpp"
#include "engine/material/slopes.hpp"
#include "engine/mesh/tet_mesh.hpp"
#include "engine/solver/solid_material.hpp"

namespace pliant {
namespace {

/// Modes that depend on each other would leave the inverse to rounding, which can make it indefinite.
bool has_independent_modes(const Layout& layout, int cluster, const std::vector<Int4>& holders) {
  using Vector = Eigen::Matrix<double, rigid_modes, 1>;
  using Matrix = Eigen::Matrix<double, rigid_modes, rigid_modes>;
  Matrix gram = Matrix::Zero();
  const Range vertices = layout.cluster_vertices[cluster];
  for (int vertex = vertices.begin; vertex < vertices.end; ++vertex) {
    const glm::dvec3 arm = layout.rest[vertex] - layout.rest[layout.clusters[cluster].centre];
    for (int axis = 0; axis < 3; ++axis) {
      if (holders[vertex][axis] >= 0) continue;
      Vector row = Vector::Unit(axis);
      row[3 + (axis + 1) % 3] = arm[(axis + 2) % 3];
      row[3 + (axis + 2) % 3] = -arm[(axis + 1) % 3];
      gram += row * row.transpose();
    }
  }
  // Translations that move nothing are left out anyway. Rotations share a scale, as the cluster may turn.
  const double turning = gram.diagonal().tail<3>().maxCoeff();
  Vector scale = Vector::Constant(turning);
  for (int axis = 0; axis < 3; ++axis) scale[axis] = gram(axis, axis) = std::max(gram(axis, axis), 1.0);
  if (turning == 0) return false;
  scale = scale.cwiseSqrt().cwiseInverse();
  constexpr double least_independence = 1e-4;
  const Matrix scaled = scale.asDiagonal() * gram * scale.asDiagonal();
  return (scaled - least_independence * Matrix::Identity()).llt().info() == Eigen::Success;
}

void add_clusters(CoarsePlan& plan, const Model& model, const Layout& layout, Range clusters,
                  const std::vector<Int4>& holders) {
  const int count = clusters.end - clusters.begin;
  const int stride = round_up_to_block(rigid_modes * count);
  for (int index = 0; index < count; ++index) {
    const Layout::ClusterPart& cluster = layout.clusters[clusters.begin + index];
    const BodyDescription& body = model.description.bodies[cluster.body];
    const SolidMaterial solid(body.material, body.damping);
    plan.clusters.push_back({cluster.centre, index, count, plan.columns, stride, plan.entries, solid.lame.mu,
                             solid.linear_lambda(), solid.viscosity, cluster.body,
                             has_independent_modes(layout, clusters.begin + index, holders) ? rigid_modes : 3,
                             index + 1});
    plan.cluster_columns.push_back({0, stride});
  }
  plan.columns += stride;
  plan.entries += rigid_modes * count * stride;
  plan.most_clusters = std::max(plan.most_clusters, count);
}

void add_couplings(CoarsePlan& plan, const Layout& layout, Range clusters, const std::vector<int>& cluster_of,
                   const std::vector<Int4>& holders) {
  const int count = clusters.end - clusters.begin;
  std::vector<std::vector<int>> block_tets(static_cast<std::size_t>(count) * count);
  for (int tet = layout.clusters[clusters.begin].tets.begin; tet < layout.clusters[clusters.end - 1].tets.end;
       ++tet) {
    std::array<int, 4> own{};
    int held = 0;
    for (int corner = 0; corner < 4; ++corner) {
      const int vertex = layout.tets[tet][corner];
      own[corner] = cluster_of[vertex] - clusters.begin;
      for (int axis = 0; axis < 3; ++axis) held += holders[vertex][axis] >= 0 ? 1 : 0;
    }
    if (held == 12 || (held == 0 && std::ranges::count(own, own[0]) == 4)) continue;
    std::ranges::sort(own);
    const auto end = std::unique(own.begin(), own.end());
    for (auto a = own.begin(); a != end; ++a) {
      for (auto b = a; b != end; ++b) block_tets[*a * count + *b].push_back(tet);
    }
  }

  for (int block = 0; block < std::ssize(block_tets); ++block) {
    if (block_tets[block].empty()) continue;
    const int first = static_cast<int>(plan.couplings.size());
    for (const int index : block_tets[block]) {
      const glm::ivec4 tet = layout.tets[index];
      const auto weight =
          static_cast<float>(layout.stiffening[index] / signed_volume(corners_of(layout.rest, tet)));
      plan.couplings.push_back({{{tet.x, tet.y, tet.z, tet.w}}, {weight, 0, 0, 0}});
    }
    plan.blocks.push_back({clusters.begin + block / count, clusters.begin + block % count});
    plan.block_couplings.push_back({first, static_cast<int>(plan.couplings.size())});
  }
}

void add_springs(CoarsePlan& plan, const Layout& layout, const std::vector<int>& cluster_of) {
  std::map<std::pair<int, int>, std::vector<int>> blocks;
  for (int index = 0; index < std::ssize(layout.springs); ++index) {
    const Layout::Spring& spring = layout.springs[index];
    std::set<int> own = {cluster_of[spring.vertex]};
    for (int corner = 0; corner < 4 && spring.anchors.x < layout.soft_vertices(); ++corner)
      own.insert(cluster_of[spring.anchors[corner]]);
    for (auto a = own.begin(); a != own.end(); ++a) {
      for (auto b = a; b != own.end(); ++b) {
        if (plan.clusters[*a].matrix == plan.clusters[*b].matrix) blocks[{*a, *b}].push_back(index);
      }
    }
  }
  for (const auto& [pair, springs] : blocks) {
    const auto first = static_cast<int>(plan.springs.size());
    plan.springs.insert(plan.springs.end(), springs.begin(), springs.end());
    plan.spring_blocks.push_back({pair.first, pair.second});
    plan.block_springs.push_back({first, static_cast<int>(plan.springs.size())});
  }
}

void find_reaches(CoarsePlan& plan) {
  for (const auto* blocks : {&plan.blocks, &plan.spring_blocks}) {
    for (const auto [a, b] : *blocks)
      plan.clusters[a].reach = std::max(plan.clusters[a].reach, plan.clusters[b].index + 1);
  }
  for (std::size_t cluster = 1; cluster < plan.clusters.size(); ++cluster) {
    CoarseCluster& own = plan.clusters[cluster];
    if (own.index > 0) own.reach = std::max(own.reach, plan.clusters[cluster - 1].reach);
  }
}

}  // namespace

bool needs_coarse_space(const Layout& layout, double time_step) {
  constexpr double least_stiffness_over_inertia = 12;
  return std::ranges::any_of(layout.bodies, [&](const Layout::BodyPart& body) {
    return time_step * time_step * body.scale.vertex_stiffness >
           least_stiffness_over_inertia * body.scale.vertex_mass;
  });
}

CoarsePlan plan_coarse_space(const Model& model, const Layout& layout, const std::vector<Int4>& holders) {
  std::vector<int> cluster_of;
  for (int cluster = 0; cluster < std::ssize(layout.clusters); ++cluster) {
    cluster_of.resize(layout.cluster_vertices[cluster].end, cluster);
  }
  CoarsePlan plan;
  for (const Range& family : layout.families) {
    add_clusters(plan, model, layout, family, holders);
    add_couplings(plan, layout, family, cluster_of, holders);
  }
  add_springs(plan, layout, cluster_of);
  find_reaches(plan);
  return plan;
}

}  // namespace pliant
