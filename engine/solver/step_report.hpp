#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace pliant {

struct HandleReport {
  glm::dvec3 force{0};  ///< N, applied to the bodies.
  double lag = 0;       ///< m by which an imminent intersection keeps it from its target.
};

/// One frame. Over substeps, iterations add up, forces are averaged, and the worst residual counts.
struct StepReport {
  double time = 0;  ///< s, at the frame's end.
  double ms = 0;    ///< Wall time, collision detection included.
  int iterations = 0;
  double residual = 0;  ///< Estimated error, to compare with Settings::tolerance.
  bool converged = true;
  int contacts = 0;                 ///< Pairs that are being pushed apart.
  std::optional<double> min_gap{};  ///< m, among those pairs. Negative where PBNG lets one overlap.
  double kinetic_energy = 0;        ///< J
  double elastic_energy = 0;        ///< J
  double contact_energy = 0;        ///< J, in the barriers or in PBNG's springs.
  glm::dvec3 ground_force{0};
  std::vector<glm::dvec3> contact_forces;  ///< N on each body, from the ground and all other bodies.
  std::vector<HandleReport> handles;       ///< In the order of Model::handles.
  double pose_lag = 0;                     ///< m: the largest lag of a collider that a clip or pose bends.
  std::vector<int> unsupported;            ///< Solids that nothing holds up in a quasistatic frame.
  std::optional<int> spoilt{};  ///< A body whose motion is not finite. Simulation::step() throws instead.

  /// Makes it as new, but keeps the room in its lists.
  void clear() {
    contact_forces.clear();
    handles.clear();
    unsupported.clear();
    *this = {.contact_forces = std::move(contact_forces),
             .handles = std::move(handles),
             .unsupported = std::move(unsupported)};
  }
};

}  // namespace pliant
