#pragma once

#include <glm/vec3.hpp>
#include <optional>

namespace pliant {

enum class SolverKind { pncg, pbng, pd_cloth };

/// How PBNG extrapolates its sweeps where it has no coarse space.
enum class Acceleration { sor, chebyshev, none };

/// How nonlinear conjugate gradients weighs the previous direction.
enum class BetaFormula { dai_kou, fletcher_reeves, polak_ribiere, conjugate_descent, hager_zhang, none };

struct ContactSettings {
  bool enabled = true;
  std::optional<double> dhat;   ///< Reach of the barrier, m. Empty: chosen for each pair of bodies.
  std::optional<double> kappa;  ///< Its stiffness in the objective (scaled by h²), kg. Empty: for each pair.
  double friction = 0.3;

  bool operator==(const ContactSettings&) const = default;
};

/// What cloth moves through.
struct AirSettings {
  double density = 0;  ///< kg/m³
  glm::dvec3 wind{0};  ///< m/s
  double gusts = 0.2;  ///< How much the wind varies in space and time, as a fraction of its speed.

  bool operator==(const AirSettings&) const = default;
};

/// The barrier's reach (m) and stiffness (kg) that "auto" stands for in a scene: where sliders start.
struct TypicalContact {
  double dhat = 0;
  double kappa = 0;
};

/// What may change between any two steps of a running simulation.
struct Settings {
  SolverKind solver = SolverKind::pncg;
  bool quasistatic = false;  ///< Whether each step is an equilibrium, without inertia. Needs PBNG.
  double time_step = 0.01;   ///< Seconds that one frame advances.
  int substeps = 1;
  glm::dvec3 gravity{0, -9.81, 0};
  int iterations = usual_iterations(false);  ///< Budget for one substep.
  double tolerance = 1e-3;  ///< Position error as a fraction of the step's motion; 0 spends the budget.
  bool coarse = true;
  BetaFormula beta = BetaFormula::dai_kou;
  bool capped_steps = false;  ///< The paper's rule: move at most dhat / 2, then look for contacts again.
  Acceleration acceleration = Acceleration::sor;
  /// PD cloth's gain on the error that a step hands to the next.
  double residual_forwarding = 0;
  bool local_global = false;  ///< The cloth paper's iteration and barrier, in place of conjugate gradients.
  int sweeps = 8;             ///< Of Jacobi, in each of its global steps.
  int fused_sweeps = 1;       ///< The order of its A-Jacobi: 1 or 2.
  bool warm_start = false;    ///< Whether PD cloth first solves a step in all its modes, without contacts.
  ContactSettings contact;
  AirSettings air{};

  [[nodiscard]] static constexpr int usual_iterations(bool quasistatic) { return quasistatic ? 2000 : 100; }
  [[nodiscard]] double substep() const { return time_step / substeps; }
  bool operator==(const Settings&) const = default;
};

}  // namespace pliant
