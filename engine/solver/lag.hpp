#pragma once

#include <optional>

#include "engine/mesh/bounds.hpp"
#include "engine/scene/model.hpp"
#include "engine/solver/step_report.hpp"

namespace pliant {

/// The handle that contact holds farthest from its keys, if any is by more than rounding.
inline std::optional<std::size_t> lagging_handle(const Model& model, const StepReport& report) {
  constexpr double rounding = 1e-5;  // Of the body's size.
  std::optional<std::size_t> worst;
  for (std::size_t handle = 0; handle < report.handles.size(); ++handle) {
    const double lag = report.handles[handle].lag;
    if (lag <= (worst ? report.handles[*worst].lag : 0)) continue;
    if (lag >= rounding * bounds_of(model.bodies[model.handles[handle].body].mesh.positions).diagonal())
      worst = handle;
  }
  return worst;
}

}  // namespace pliant
