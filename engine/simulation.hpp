#pragma once

#include <memory>
#include <vector>

#include "engine/drive/hands.hpp"
#include "engine/drive/puppeteer.hpp"
#include "engine/solver/device.hpp"
#include "engine/solver/state.hpp"
#include "engine/solver/step_report.hpp"

namespace pliant {

class Archive;

/// The bodies of a simulation, between two commands that change them.
struct Cast {
  std::shared_ptr<const Model> model;
  /// The rest shape for solvers that keep surfaces apart. Empty: it is found from the model when needed.
  std::vector<glm::dvec3> parted_rest{};
  int balls = 0;   ///< The model's last bodies, which were thrown in.
  int throws = 0;  ///< So far.
};

/// All that a simulation's future depends on. It lives in memory, and belongs to the simulation that made it.
class Snapshot {
 public:
  [[nodiscard]] std::size_t own_bytes() const { return bytes_.size(); }
  /// It shares these two with others.
  [[nodiscard]] const Model& model() const { return *cast_->model; }
  [[nodiscard]] const Modes* modes() const { return modes_.get(); }

 private:
  friend class Simulation;
  std::shared_ptr<const Model> first_model_;
  std::shared_ptr<const Cast> cast_;
  SolverKind solver_ = SolverKind::pncg;
  std::shared_ptr<const Modes> modes_;
  Hands hands_;
  std::vector<std::byte> bytes_;
};

/// Where PD cloth's modes come from. They only speed its steps up.
enum class ModeSource {
  found,     ///< The simulation waits for find_modes() as soon as its settings want them.
  commanded  ///< It runs without them until a UseModes, and again after its bodies change.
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

  /// Advances one frame. If that yields NaN in a body, it throws std::runtime_error with
  /// the body's name, and only restore() can go on from there.
  StepReport step();
  /// The same, in the room of an earlier report. docs/performance.md says when a step then allocates nothing.
  void step(StepReport& report);
  /// A change of solver keeps the state. One from PBNG first pushes overlapping surfaces apart. A command
  /// that is refused throws InputError, and changes nothing.
  void apply(const Command& command);
  /// PBNG takes any finite state, and the other solvers one whose surfaces are apart, or they throw
  /// InputError. Handles take their vertices back in the next step.
  void set_state(State state);
  /// From the next step on, Model::handles[handle] adds these to its keys: m, and a rotation vector in
  /// degrees. Throws InputError unless they are finite.
  void move_handle(int handle, const glm::dvec3& move, const glm::dvec3& turn);
  /// From the next step on, this solid or collider is driven to the pose instead of by its clip. A
  /// quasistatic solid starts from its skinned positions, so that earlier poses leave no trace in it. Throws
  /// InputError unless the body has a rig, and the pose suits it.
  void set_pose(int body, const Pose& pose);

  [[nodiscard]] Snapshot snapshot();
  /// The same steps and commands then give the same bits as they did. Throws std::invalid_argument for a
  /// snapshot of a simulation that began with another model.
  void restore(const Snapshot& snapshot);

  /// What a snapshot holds beyond the bodies, the hands and the modes. Only the same build and kind of
  /// device, in the same scene, may take it back.
  [[nodiscard]] std::vector<std::byte> bits();
  void take_bits(std::span<const std::byte> bits);
  /// Puts a simulation that has just begun at a later frame, with its handles where their keys have them
  /// then.
  void skip_to(long frame, const State& state);

  /// It is another after a Throw or a ChangeScene.
  [[nodiscard]] const Model& model() const { return *cast_->model; }
  [[nodiscard]] const std::shared_ptr<const Model>& shared_model() const { return cast_->model; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// Seconds.
  [[nodiscard]] double time() const { return time_after(static_cast<double>(frames_)); }
  /// Whether its settings want modes, and it has none.
  [[nodiscard]] bool lacks_modes() const;
  [[nodiscard]] TypicalContact typical_contact() const;
  [[nodiscard]] bool is_grabbed() const { return hands_.holds(); }
  [[nodiscard]] Marks marks() const;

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
  // In simulation_changes.cpp.
  void change_settings(const Settings& settings);
  void change_scene(const ChangeScene& command);
  void throw_ball(const Throw& command);
  void change(Cast cast, const Settings& settings);
  void replace_solver(Cast cast, const Settings& settings);
  [[nodiscard]] std::vector<glm::dvec3> parted_by_pbng(SolverKind successor);

  /// Tells the solver what the hands and the poses want of the substep that ends at `end_time`.
  void drive(double time_step, double end_time);
  void use_modes(std::shared_ptr<const Modes> modes);
  void find_lacking_modes();
  void check_state(const State& state) const;

  [[nodiscard]] std::vector<glm::dvec3> parted_rest(const Cast& cast, bool must_part) const;
  [[nodiscard]] std::unique_ptr<Solver> make_solver(const Cast& cast, SolverKind kind) const;
  [[nodiscard]] double time_after(double frames) const { return epoch_ + frames * settings_.time_step; }
  void archive(Archive archive);

  std::shared_ptr<const Model> first_model_;
  std::shared_ptr<Device> device_;
  Settings settings_;
  bool parts_rest_;  ///< Whether the rest shape has touching surfaces parted, where they can be.
  ModeSource mode_source_;
  std::shared_ptr<const Cast> cast_;
  std::shared_ptr<const Modes> modes_;  ///< Those that the solver has. They outlast a change of solver.
  std::unique_ptr<Solver> solver_;
  Hands hands_;
  Puppeteer puppeteer_;
  /// When the time step last changed. Counting from there keeps rounding out of the clock.
  double epoch_ = 0;
  long frames_ = 0;  ///< Since then.
};

}  // namespace pliant
