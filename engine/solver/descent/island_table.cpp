#include "engine/solver/descent/island_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/solver/islands.hpp"

namespace pliant {

void IslandTable::update(const Layout& layout, const Handles& handles, const Findings& findings,
                         const Limits& limits, bool resume) {
  // Smaller motions than this much of a body's size are within a thousand roundings of its shape.
  constexpr double least_motion_by_size = 1e-4;
  // At rest, the tolerance then bounds an imbalance of forces to a tenth of itself times the weight.
  constexpr double least_motion_by_fall = 0.1;
  const int bodies = layout.body_count();
  const PerBody<int> by_body =
      find_islands(findings.links, bodies + 1, [&](int body) { return layout.is_soft(body); });

  island_of.resize(layout.clusters.size());
  for (int cluster = 0; cluster < std::ssize(island_of); ++cluster) {
    const int island = by_body[layout.clusters[cluster].body];
    resume &= std::exchange(island_of[cluster], island) == island;
  }
  members.resize(island_of.size());
  std::iota(members.begin(), members.end(), 0);
  std::ranges::sort(members, {}, [&](int cluster) { return std::pair(island_of[cluster], cluster); });

  islands.resize(bodies);
  ranges.resize(bodies);
  for (Island& island : islands) {
    island = {
        .least_motion = limits.energies.empty() ? static_cast<float>(least_motion_by_fall * limits.fall) : 0,
        .longest_step = huge,
        .gz_before = island.gz_before,
        .gp_before = resume ? island.gp_before : 0,
        .net_before = island.net_before,
        .free = 1};
  }
  const Groups groups(layout, handles, findings);
  PerBody<int> sizes(bodies);
  for (int body = 0; body < bodies; ++body) {
    if (!layout.is_soft(body)) continue;
    const Layout::BodyPart& part = layout.bodies[body];
    Island& island = islands[by_body[body]];
    island.active = 1;
    island.mass += static_cast<float>(part.scale.mass);
    island.least_motion =
        std::max(island.least_motion, static_cast<float>(least_motion_by_size * part.scale.diagonal));
    if (groups.anchored[groups.of_body[body]] || std::ranges::contains(limits.pulled, body)) island.free = 0;
    if (!limits.reaches.empty())
      island.longest_step = std::min(island.longest_step, limits.reaches[body] / 2);
    if (!limits.energies.empty()) {
      island.free = 0;
      island.energy += limits.energies[body].energy;
      island.rigidity += limits.energies[body].rigidity;
      island.longest_step = std::min(island.longest_step, static_cast<float>(part.scale.diagonal / 2));
    }
    sizes[by_body[body]] += part.clusters.end - part.clusters.begin;
  }
  for (int island = 0, first = 0; island < bodies; first += sizes[island++])
    ranges[island] = {first, first + sizes[island]};
}

}  // namespace pliant
