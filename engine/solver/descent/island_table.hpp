#pragma once

#include <span>
#include <vector>

#include "engine/solver/descent/view.hpp"
#include "engine/solver/shortening.hpp"

namespace pliant {

/// The islands of a set of contacts, each under the number of its lowest body. Other numbers have no
/// clusters.
struct IslandTable {
  struct Limits {
    double fall;                           ///< |gravity|·h², m.
    std::span<const TileStrain> energies;  ///< Of each body's strain, for an equilibrium. Else empty.
    std::span<const float> reaches;        ///< By body. Empty unless the paper's cap applies.
    std::span<const int> pulled;           ///< The bodies that are grabbed or pinned.
  };

  std::vector<int> island_of;  ///< By cluster.
  std::vector<int> members;
  std::vector<Range> ranges;  ///< Of `members`.
  std::vector<Island> islands;

  /// Regroups, and restarts the directions unless asked to `resume` and no island has changed.
  void update(const Layout& layout, const Handles& handles, const Findings& findings, const Limits& limits,
              bool resume);
};

}  // namespace pliant
