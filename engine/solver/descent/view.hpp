#pragma once

#include "engine/contact/contact_view.hpp"
#include "engine/solver/cloth/sheet_kernels.hpp"
#include "engine/solver/coarse/coarse_view.hpp"
#include "engine/solver/descent/formulas.hpp"
#include "engine/solver/solid_kernels.hpp"
#include "engine/solver/springs.hpp"

namespace pliant {

/// Bodies that touch each other. Each island is minimised on its own, with its own α, β and stop.
struct Island {
  float mass = 0;
  float least_motion = 0;  ///< m. An error is measured against the step's motion, or this if that is less.
  float longest_step = 0;  ///< m that a vertex may move in an iteration.
  float energy = 0;        ///< For an equilibrium: that of its strain, in the objective.
  float rigidity = 0;      ///< And that of a strain of one.
  float residual = 0;
  float gz = 0, gp = 0;                ///< gᵀz, and gᵀp for the direction about to be taken.
  float gz_before = 0, gp_before = 0;  ///< The same for the one last taken; zero for a restart.
  SlopeGrowth<float> growth{0, 0, 0};  ///< Along the direction, without the contacts.
  float beta = 0, trial = 0, alpha = 0;
  float violence =
      0;  ///< The most that the direction changes a tet's F, or moves a vertex over `longest_step`.
  float momentum = 0;
  Float4 common{0, 0, 0, 0};                       ///< Taken from z at every vertex.
  Float4 net{0, 0, 0, 0}, net_before{0, 0, 0, 0};  ///< Σ g
  int free = 0;                                    ///< Whether only gravity acts on it from outside.
  int active = 0;
};

/// The state of a run of iterations.
struct Run {
  int done;
  int least, most;
  float residual;  ///< The worst island's.
  /// Σ α·violence, which bounds how far a tet has turned. The run ends early beyond the limit.
  float travel, most_travel;
};

/// What the kernels over a cluster leave for those over its island.
struct ClusterSums {
  Float4 net;    ///< Σ g over free coordinates; w: Σ |g|²/w or, for an equilibrium, Σ |outer force|.
  Float4 drift;  ///< Σ m·z
  float gz, cross, gp, z2, move2;
  float spring_curvature;
  float inertia, longest;  ///< pᵀWp, and the most that p moves a vertex, squared.
  float contact_rises[samples];
  float contact_curvature, closing_rate;
};

struct TileSums {
  SlopeGrowth<float> growth;
  float violence;  ///< The square of Island's.
};

struct DescentView {
  VertexView vertices;
  ElasticTerm elastic;
  ClothTerm cloth;
  ContactView contacts;
  SpringView springs;
  CoarseView coarse;
  Span<Float4> goals;
  Float4 fall;            ///< h²·gravity for an equilibrium, whose goals do not hold it; else zero.
  Span<Float4> diagonal;  ///< Of H, without springs and contacts. Empty if a sweep stands in for it.
  Span<Float4> gradient, gradient_before, preconditioned, direction;

  Span<int> island_of;       ///< By cluster.
  Span<int> island_members;  ///< Clusters, island by island.
  Span<Island> islands;
  /// By island, and kept from step to step: how far recent iterations went for each unit of z. It is α times
  /// the momentum 1 + β + ββ′ + …, which grows as the root of the condition number.
  Span<float> slowness;
  Span<ClusterSums> cluster_sums;
  Span<TileSums> tile_sums, sheet_sums;
  Span<Run> run;
  Span<int> go;

  BetaFormula beta;
  float tolerance;
  float friction;
  Span<float> least_slowness;
  bool quasistatic;
  bool has_coarse;   ///< Whether the preconditioner has a coarse part, be it `coarse` or the solver's own.
  bool newton_step;  ///< The paper's step size, from the curvature at the iterate alone.

  [[nodiscard]] PLIANT_FN const Island& island(int cluster) const { return islands[island_of[cluster]]; }
};

// The bases of kernels that leave finished islands alone, by what their ranges are.
struct OverClusters {
  static constexpr bool long_ranges = true;
  DescentView v;
  [[nodiscard]] PLIANT_FN bool skips(int cluster) const { return v.island(cluster).active == 0; }
};

struct OverTiles {
  DescentView v;
  [[nodiscard]] PLIANT_FN bool skips(int tile) const {
    return v.island(v.elastic.solids.tiles[tile].cluster).active == 0;
  }
};

struct OverSheetTiles {
  DescentView v;
  [[nodiscard]] PLIANT_FN bool skips(int tile) const {
    return v.island(v.cloth.sheets.tiles[tile].cluster).active == 0;
  }
};

struct OverIslands {
  DescentView v;
  [[nodiscard]] PLIANT_FN bool skips(int island) const { return v.islands[island].active == 0; }
};

}  // namespace pliant
