#pragma once

#include <optional>
#include <string>

#include "engine/scene/model.hpp"

namespace pliant {

/// For people: "PD cloth".
const char* solver_label(SolverKind kind);

/// Why this solver cannot simulate the model. Empty if it can.
std::optional<std::string> why_unfit(SolverKind kind, const Model& model);

}  // namespace pliant
