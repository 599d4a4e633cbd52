#include "engine/solver/solver_choice.hpp"

#include <fmt/core.h>

#include <array>

#include "engine/error.hpp"
#include "engine/solver/support.hpp"

namespace pliant {

const char* solver_label(SolverKind kind) {
  return std::array{"PNCG", "PBNG", "PD cloth"}.at(static_cast<std::size_t>(kind));
}

std::optional<std::string> why_unfit(SolverKind kind, const Model& model) {
  for (const BodyDescription& body : model.description.bodies) {
    if (kind != SolverKind::pd_cloth && body.kind == BodyKind::cloth) {
      return fmt::format("{} cannot simulate body '{}': cloth needs the PD cloth solver", solver_label(kind),
                         body.name);
    }
    if (kind == SolverKind::pd_cloth && body.kind == BodyKind::solid &&
        body.material.model != MaterialModel::arap) {
      return fmt::format("PD cloth cannot simulate body '{}': its solids need material.model = \"arap\"",
                         body.name);
    }
  }
  return std::nullopt;
}

const Settings& checked(const Settings& settings, const Model& model) {
  if (settings.quasistatic && settings.solver != SolverKind::pbng)
    throw InputError("only PBNG can be quasistatic");
  if (const auto reason = why_unfit(settings.solver, model)) throw InputError(*reason);
  check_equilibrium_exists(model, settings);
  return settings;
}

}  // namespace pliant
