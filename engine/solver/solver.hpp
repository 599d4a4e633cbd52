#pragma once

#include <span>
#include <vector>

#include "engine/compute/archive.hpp"
#include "engine/scene/settings.hpp"
#include "engine/solver/pull.hpp"
#include "engine/solver/state.hpp"
#include "engine/solver/step_report.hpp"

namespace pliant {

class Handles;
struct Modes;

/// A model's state on a device, and the method that advances it. See Simulation for what each call means.
class Solver {
 public:
  virtual ~Solver() = default;

  /// Begins from the rest shape. A new solver takes this, resume() or archive() before it steps.
  virtual void start(const Settings& settings) = 0;
  /// Begins from this state, without any memory of contacts.
  virtual void resume(const Settings& settings, const State& state) = 0;

  /// Sets the springs for the next substep: at most one on each vertex.
  virtual void pull(std::span<const Pull> pulls) = 0;
  /// One substep, which ends at `end_time`. The report lasts until the next.
  virtual const StepReport& step(const Settings& settings, double time_step, double end_time) = 0;

  /// Says that an edit has changed the energy which the state holds, so that the next step is not blamed.
  virtual void forget_energy() = 0;
  /// Null: none. It may come before start(). They must last until the next call; archive() leaves them out.
  virtual void use_modes(const Modes* /*modes*/) {}
  [[nodiscard]] virtual Handles& controls() = 0;
  /// All that passes from one step to the next. It also suits a model that differs only in its materials.
  virtual void archive(Archive& archive) = 0;

  [[nodiscard]] virtual std::vector<glm::dvec3> positions() const = 0;
  [[nodiscard]] virtual std::vector<glm::dvec3> velocities() const = 0;
  /// See State.
  [[nodiscard]] virtual std::vector<float> reaches() const { return {}; }
  [[nodiscard]] virtual std::vector<glm::dvec3> contact_points() const = 0;
  [[nodiscard]] virtual std::vector<int> sweep_colours() const { return {}; }
  [[nodiscard]] virtual TypicalContact typical_contact(const Settings& settings) const = 0;
  virtual void export_positions(Buffer<Float4>& target) const = 0;
};

}  // namespace pliant
