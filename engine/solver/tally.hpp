#pragma once

#include <vector>

#include "engine/contact/findings.hpp"
#include "engine/solver/dynamics_kernels.hpp"
#include "engine/solver/energy_ledger.hpp"
#include "engine/solver/step_report.hpp"

namespace pliant {

/// The sums that kernels make of a step, and what they mean.
struct Tally {
  std::vector<Probe> probes;  ///< Each handle, each collider, and the ground.
  std::vector<Float4> probe_results;
  std::vector<ClusterTally> clusters;
  std::vector<float> tile_energies;

  Tally(const Model& model, const Layout& layout, long tiles);

  [[nodiscard]] PerBody<Range> probe_ranges(const Layout& layout, int contacts) const;

  /// Clears the report, and fills in its forces and lags.
  void write(StepReport& report, const Layout& layout, const Handles& handles, double time_step) const;
  /// Adds the number of contacts, and their least gap.
  void write_contacts(StepReport& report) const;

  [[nodiscard]] Energies energies(const glm::dvec3& gravity, double time_step) const;

  /// For each body and the ground: that of its group's centre of mass, or zero if the group is anchored.
  [[nodiscard]] PerBody<Float4> common_velocities(const Layout& layout, const Handles& handles,
                                                  const Findings& findings) const;

  /// How much of gravity's acceleration each body, and the ground, can expect in the next step: all of it in
  /// free flight, and else as much as it has just had.
  [[nodiscard]] PerBody<float> gravity_shares(const Model& model, const Layout& layout,
                                              const Handles& handles, const Findings& findings,
                                              const glm::dvec3& gravity, double time_step) const;
};

}  // namespace pliant
