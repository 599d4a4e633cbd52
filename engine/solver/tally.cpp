#include "engine/solver/tally.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <numeric>

#include "engine/solver/shortening.hpp"

namespace pliant {

Tally::Tally(const Model& model, const Layout& layout, long tiles)
    : clusters(layout.clusters.size()), tile_energies(tiles) {
  for (int handle = 0; handle < std::ssize(model.handles); ++handle) {
    probes.push_back({handle, model.handles[handle].body, layout.is_soft(model.handles[handle].body)});
  }
  for (int body = 0; body <= layout.body_count(); ++body) {
    if (!layout.is_soft(body)) probes.push_back({-1, body, false});
  }
  probe_results.resize(probes.size());
}

PerBody<Range> Tally::probe_ranges(const Layout& layout, int contacts) const {
  PerBody<Range> ranges;
  for (const Probe& probe : probes)
    ranges.push_back(
        probe.solid ? layout.bodies[probe.body].vertices
                    : Range{0, contacts + (probe.handle < 0 ? 0 : static_cast<int>(layout.springs.size()))});
  return ranges;
}

void Tally::write(StepReport& report, const Layout& layout, const Handles& handles, double time_step) const {
  const auto force = [&](const Float4& gradient) { return to_dvec3(gradient) / (time_step * time_step); };
  report.clear();
  report.contact_forces.assign(layout.body_count(), glm::dvec3(0));
  for (int cluster = 0; cluster < std::ssize(clusters); ++cluster) {
    const ClusterTally& tally = clusters[cluster];
    if (!report.spoilt && !std::isfinite(tally.impulse.x + tally.impulse.y + tally.impulse.z))
      report.spoilt = layout.clusters[cluster].body;
    report.contact_forces[layout.clusters[cluster].body] -= force(tally.contact);
  }

  for (int index = 0; index < std::ssize(probes); ++index) {
    const Probe& probe = probes[index];
    const glm::dvec3 on_solids = force(probe_results[index]);
    if (probe.handle >= 0) {
      report.handles.push_back({on_solids, handles.lag(probe.handle)});
    } else if (probe.body < layout.body_count()) {
      report.contact_forces[probe.body] -= on_solids;
    } else {
      report.ground_force = on_solids;
    }
  }
  report.pose_lag = handles.bent_lag();
}

void Tally::write_contacts(StepReport& report) const {
  for (const ClusterTally& tally : clusters) {
    report.contacts += static_cast<int>(tally.contacts);
    if (tally.contacts > 0) report.min_gap = std::min<double>(report.min_gap.value_or(huge), tally.gap);
  }
}

Energies Tally::energies(const glm::dvec3& gravity, double time_step) const {
  // Rounding can leave a body at rest a little under zero.
  Energies sums{0, std::max(std::accumulate(tile_energies.begin(), tile_energies.end(), 0.0), 0.0), 0, 0};
  for (const ClusterTally& cluster : clusters) {
    sums.kinetic += cluster.motion.w;
    sums.fallen += glm::dot(to_dvec3(cluster.motion), time_step * gravity);
    sums.contact += cluster.barrier / (time_step * time_step);
  }
  return sums;
}

PerBody<Float4> Tally::common_velocities(const Layout& layout, const Handles& handles,
                                         const Findings& findings) const {
  const Groups groups(layout, handles, findings);
  PerBody<glm::dvec4> moments(groups.of_body.size(), glm::dvec4(0));
  for (int cluster = 0; cluster < std::ssize(clusters); ++cluster)
    moments[groups.of_body[layout.clusters[cluster].body]] +=
        glm::dvec4(to_dvec3(clusters[cluster].motion), 0);
  for (int body = 0; body < layout.body_count(); ++body) {
    if (layout.is_soft(body)) moments[groups.of_body[body]].w += layout.bodies[body].scale.mass;
  }
  PerBody<Float4> velocities;
  for (const int group : groups.of_body)
    velocities.push_back(to_float4(groups.free_mean(group, moments[group])));
  return velocities;
}

PerBody<float> Tally::gravity_shares(const Model& model, const Layout& layout, const Handles& handles,
                                     const Findings& findings, const glm::dvec3& gravity,
                                     double time_step) const {
  const Groups groups(layout, handles, findings);
  PerBody<float> shares(layout.body_count() + 1);
  for (int body = 0; body < layout.body_count(); ++body) {
    if (!layout.is_soft(body) || handles.holds(body)) continue;
    glm::dvec3 impulse(0);
    for (int cluster = layout.bodies[body].clusters.begin; cluster < layout.bodies[body].clusters.end;
         ++cluster) {
      impulse += to_dvec3(clusters[cluster].impulse);
    }
    const double whole = model.bodies[body].mass * time_step * glm::dot(gravity, gravity);
    const bool anchored = groups.anchored[groups.of_body[body]] && whole > 0;
    shares[body] =
        anchored ? static_cast<float>(std::clamp(glm::dot(impulse, gravity) / whole, 0.0, 1.0)) : 1;
  }
  return shares;
}

}  // namespace pliant
