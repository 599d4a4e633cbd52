#pragma once

#include <optional>
#include <string>

#include "engine/scene/model.hpp"

namespace pliant {

/// For people: "PD cloth".
const char* solver_label(SolverKind kind);

/// Why this solver cannot simulate the model. Empty if it can.
std::optional<std::string> why_unfit(SolverKind kind, const Model& model);

/// Returns the settings, or throws InputError if they cannot simulate the model.
const Settings& checked(const Settings& settings, const Model& model);

/// Whether surfaces never cross under them.
inline bool keeps_apart(const Settings& settings) {
  return settings.solver != SolverKind::pbng && settings.contact.enabled;
}

}  // namespace pliant
