#pragma once

#include <memory>
#include <vector>

#include "engine/scene/model.hpp"
#include "engine/solver/command.hpp"
#include "engine/solver/device.hpp"
#include "engine/solver/state.hpp"
#include "engine/solver/step_report.hpp"

namespace pliant {

class Archive;

/// All that a simulation's future depends on. It lives in memory, and belongs to one model and kind of
/// device.
class Snapshot {
  friend class Simulation;
  std::shared_ptr<const Model> model_;
  SolverKind solver_ = SolverKind::pncg;
  std::shared_ptr<const Modes> modes_;
  std::vector<std::byte> bytes_;
};

/// Where PD cloth's modes come from. They only speed its steps up.
enum class ModeSource {
  found,     ///< The simulation waits for find_modes() as soon as its settings want them.
  commanded  ///< It runs without them until a UseModes.
};

/// A model, its state and the solver that advances it. Use it from one thread at a time.
class Simulation {
 public:
  /// Throws InputError if bodies that the solver keeps apart start inside each other or the ground, if it
  /// cannot simulate them, or if the scene asks for an equilibrium that cannot exist.
  Simulation(const std::shared_ptr<const Model>& model, std::shared_ptr<Device> device);
  /// With other settings than the model's.
  Simulation(std::shared_ptr<const Model> model, std::shared_ptr<Device> device, const Settings& settings,
             ModeSource mode_source = ModeSource::found);
  ~Simulation();

  /// Advances one frame.
  StepReport step();
  /// A change of solver keeps the state. One from PBNG first pushes overlapping surfaces apart. A command
  /// that is refused throws InputError, and changes nothing.
  void apply(const Command& command);
  /// PBNG takes any finite state, and the other solvers one whose surfaces are apart, or they throw
  /// InputError. Handles take their vertices back in the next step.
  void set_state(State state);

  [[nodiscard]] Snapshot snapshot();
  /// The same steps and commands then give the same bits as they did. Throws std::invalid_argument for a
  /// snapshot of another model.
  void restore(const Snapshot& snapshot);

  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// Whether its settings want modes, and it has none.
  [[nodiscard]] bool lacks_modes() const;
  [[nodiscard]] TypicalContact typical_contact() const;

  /// Every body's vertices in turn: see Body::first_vertex.
  [[nodiscard]] std::vector<glm::dvec3> positions() const;
  [[nodiscard]] std::vector<glm::dvec3> velocities() const;
  /// Where pairs were being pushed apart at the end of the last step.
  [[nodiscard]] std::vector<glm::dvec3> contact_points() const;
  /// By vertex: the set with which PBNG sweeps it, from 0, or -1 if none. Empty under another solver.
  [[nodiscard]] std::vector<int> sweep_colours() const;

  /// Writes positions() in single precision to a buffer in the device's memory, and waits until they are
  /// there.
  void export_positions(Buffer<Float4>& target) const;

 private:
  void change_settings(const Settings& settings);
  void change_solver(const Settings& settings);
  void use_modes(std::shared_ptr<const Modes> modes);
  void find_lacking_modes();
  [[nodiscard]] std::vector<glm::dvec3> parted_by_pbng();
  [[nodiscard]] std::unique_ptr<Solver> make_solver(SolverKind kind, bool must_part) const;
  [[nodiscard]] double time_after(double frames) const { return epoch_ + frames * settings_.time_step; }
  void archive(Archive archive);

  std::shared_ptr<const Model> model_;
  std::shared_ptr<Device> device_;
  Settings settings_;
  bool parts_rest_;  ///< Whether the rest shape has touching surfaces parted, where they can be.
  ModeSource mode_source_;
  std::shared_ptr<const Modes> modes_;  ///< Those that the solver has. They outlast a change of solver.
  std::unique_ptr<Solver> solver_;
  double epoch_ =
      0;  ///< When the time step last changed. Counting from there keeps rounding out of the clock.
  long frames_ = 0;  ///< Since then.
};

}  // namespace pliant
