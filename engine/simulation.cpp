#include "engine/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/hana/functional/overload.hpp>
#include <chrono>
#include <cmath>
#include <utility>

#include "engine/error.hpp"
#include "engine/solver/handles.hpp"
#include "engine/solver/layout.hpp"
#include "engine/solver/pd_cloth/modes.hpp"
#include "engine/solver/solver.hpp"
#include "engine/solver/solver_choice.hpp"
#include "engine/start/parted_positions.hpp"
#include "engine/start/parted_state.hpp"

namespace pliant {
namespace {

/// Adds the latest of `substeps` to the frame's report.
void include(StepReport& frame, const StepReport& substep, int substeps) {
  const double share = 1.0 / substeps;
  frame.iterations += substep.iterations;
  frame.residual = std::max(substep.residual, frame.residual);
  frame.converged = frame.converged && substep.converged;
  frame.contacts = substep.contacts;
  frame.min_gap = substep.min_gap;
  frame.kinetic_energy = substep.kinetic_energy;
  frame.elastic_energy = substep.elastic_energy;
  frame.contact_energy = substep.contact_energy;
  frame.ground_force += share * substep.ground_force;
  frame.contact_forces.resize(substep.contact_forces.size(), glm::dvec3(0));
  for (std::size_t body = 0; body < frame.contact_forces.size(); ++body)
    frame.contact_forces[body] += share * substep.contact_forces[body];
  frame.handles.resize(substep.handles.size());
  for (std::size_t handle = 0; handle < frame.handles.size(); ++handle) {
    frame.handles[handle].force += share * substep.handles[handle].force;
    frame.handles[handle].lag = substep.handles[handle].lag;
  }
  frame.pose_lag = substep.pose_lag;
  frame.unsupported = substep.unsupported;
  frame.spoilt = substep.spoilt;
}

bool is_finite(const glm::dvec3& vector) { return std::isfinite(vector.x + vector.y + vector.z); }

const std::shared_ptr<const Modes>& checked_modes(const std::shared_ptr<const Modes>& modes,
                                                  const Model& model) {
  std::size_t vertices = 0;
  for (const Body& body : model.bodies) vertices += body.is_soft() ? body.mesh.positions.size() : 0;
  if (modes->shapes.size() != Modes::count * vertices) throw InputError("the modes are of another model");
  return modes;
}

}  // namespace

Simulation::Simulation(const std::shared_ptr<const Model>& model, std::shared_ptr<Device> device)
    : Simulation(model, std::move(device), model->description.settings) {}

Simulation::Simulation(std::shared_ptr<const Model> model, std::shared_ptr<Device> device,
                       const Settings& settings, ModeSource mode_source)
    : first_model_(std::move(model)),
      device_(std::move(device)),
      settings_(checked(settings, *first_model_)),
      parts_rest_(keeps_apart(settings) || first_model_->description.settings.contact.enabled),
      mode_source_(mode_source),
      puppeteer_(*first_model_) {
  Cast cast{first_model_};
  if (settings.solver != SolverKind::pbng) cast.parted_rest = parted_rest(cast, keeps_apart(settings));
  cast_ = std::make_shared<const Cast>(std::move(cast));
  solver_ = make_solver(*cast_, settings.solver);
  solver_->start(settings_);
  find_lacking_modes();
}

/// A solver that takes over may do without the parting.
std::vector<glm::dvec3> Simulation::parted_rest(const Cast& cast, bool must_part) const {
  if (!cast.parted_rest.empty()) return cast.parted_rest;
  try {
    if (parts_rest_) return parted_positions(*cast.model);
  } catch (const InputError&) {
    if (must_part) throw;
  }
  return cast.model->positions();
}

std::unique_ptr<Solver> Simulation::make_solver(const Cast& cast, SolverKind kind) const {
  const std::vector<glm::dvec3> rest =
      kind == SolverKind::pbng ? cast.model->positions() : parted_rest(cast, false);
  return device_->make_solver(kind, *cast.model, lay_out(*cast.model, rest));
}

Simulation::~Simulation() = default;

StepReport Simulation::step() {
  StepReport report;
  step(report);
  return report;
}

void Simulation::step(StepReport& report) {
  const auto start = std::chrono::steady_clock::now();
  report.clear();
  const double time_step = settings_.substep();
  for (int substep = 1; substep <= settings_.substeps; ++substep) {
    const double end =
        time_after(static_cast<double>(frames_) + static_cast<double>(substep) / settings_.substeps);
    drive(time_step, end);
    include(report, solver_->step(settings_, time_step, end), settings_.substeps);
    if (!report.spoilt) continue;
    throw std::runtime_error(
        fmt::format("the step to {:g} s gave body '{}' a motion that is not a number (NaN); try a shorter "
                    "time step or a softer material",
                    end, model().description.bodies[*report.spoilt].name));
  }
  report.time = time_after(static_cast<double>(++frames_));

  report.ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void Simulation::apply(const Command& command) {
  std::visit(boost::hana::overload([&](const Grab& grab) { hands_.grab(model(), *solver_, grab); },
                                   [&](const MoveGrab& move) { hands_.move(move); },
                                   [&](const Release& /*release*/) { hands_.release(); },
                                   [&](const Pin& pin) { hands_.pin(model(), *solver_, pin); },
                                   [&](const Unpin& unpin) { hands_.unpin(unpin.id); },
                                   [&](const Throw& ball) { throw_ball(ball); },
                                   [&](const ChangeSettings& change) { change_settings(change.settings); },
                                   [&](const ChangeScene& change) { change_scene(change); },
                                   [&](const UseModes& use) {
                                     use_modes(use.modes ? checked_modes(use.modes, model())
                                                         : find_modes(model(), {}, device_->threads()));
                                   }),
             command);
  find_lacking_modes();
}

bool Simulation::lacks_modes() const {
  return !modes_ && settings_.solver == SolverKind::pd_cloth && (settings_.coarse || settings_.warm_start);
}

void Simulation::find_lacking_modes() {
  if (mode_source_ == ModeSource::found && lacks_modes())
    use_modes(find_modes(model(), {}, device_->threads()));
}

void Simulation::use_modes(std::shared_ptr<const Modes> modes) {
  if (modes == modes_) return;
  solver_->use_modes(modes.get());
  modes_ = std::move(modes);
}

void Simulation::check_state(const State& state) const {
  for (const std::vector<glm::dvec3>* values : {&state.positions, &state.velocities}) {
    if (std::ssize(*values) != model().vertex_count || !std::ranges::all_of(*values, is_finite)) {
      throw InputError("a state needs a finite position and velocity for every vertex");
    }
  }
}

void Simulation::set_state(State state) {
  check_state(state);
  if (keeps_apart(settings_)) state.positions = parted_state(model(), state.positions);
  const Snapshot before = snapshot();
  try {
    solver_->resume(settings_, state);
  } catch (...) {
    restore(before);
    throw;
  }
}

void Simulation::move_handle(int handle, const glm::dvec3& move, const glm::dvec3& turn) {
  const std::string& name = model().handles.at(handle).description.name;
  if (!is_finite(move + turn))
    throw InputError(fmt::format("handle '{}' needs a finite move and turn", name));
  solver_->controls().offset(handle, move, turn);
}

Snapshot Simulation::snapshot() {
  Snapshot snapshot;
  snapshot.first_model_ = first_model_;
  snapshot.cast_ = cast_;
  snapshot.hands_ = hands_;
  snapshot.solver_ = settings_.solver;
  snapshot.modes_ = modes_;
  snapshot.bytes_ = bits();
  return snapshot;
}

void Simulation::restore(const Snapshot& snapshot) {
  if (snapshot.first_model_ != first_model_) throw std::invalid_argument("the snapshot is of another model");
  if (snapshot.cast_ != cast_ || snapshot.solver_ != settings_.solver) {
    solver_ = make_solver(*snapshot.cast_, snapshot.solver_);
    cast_ = snapshot.cast_;
    modes_ = nullptr;
  }
  hands_ = snapshot.hands_;
  use_modes(snapshot.modes_);
  take_bits(snapshot.bytes_);
}

std::vector<std::byte> Simulation::bits() {
  std::vector<std::byte> bytes;
  archive(Archive::saving_to(bytes));
  return bytes;
}

void Simulation::take_bits(std::span<const std::byte> bits) { archive(Archive::restoring_from(bits)); }

void Simulation::skip_to(long frame, const State& state) {
  check_state(state);
  frames_ = frame;
  Handles& handles = solver_->controls();
  const double time = time_after(static_cast<double>(frame));
  puppeteer_.bend_colliders(model(), time, handles);
  handles.aim(time, 1);
  handles.accept_move();
  handles.end_step();
  solver_->resume(
      settings_,
      state);  // Its surfaces are apart already, and perhaps nearer than set_state() would leave them.
}

void Simulation::archive(Archive archive) {
  archive.keep(settings_);
  archive.keep(epoch_);
  archive.keep(frames_);
  puppeteer_.archive(archive);
  solver_->archive(archive);
}

TypicalContact Simulation::typical_contact() const { return solver_->typical_contact(settings_); }

Marks Simulation::marks() const {
  Marks marks = hands_.marks(model());
  marks.balls = cast_->balls;
  return marks;
}

std::vector<glm::dvec3> Simulation::contact_points() const { return solver_->contact_points(); }

std::vector<int> Simulation::sweep_colours() const { return solver_->sweep_colours(); }

std::vector<glm::dvec3> Simulation::positions() const { return solver_->positions(); }

std::vector<glm::dvec3> Simulation::velocities() const { return solver_->velocities(); }

void Simulation::export_positions(Buffer<Float4>& target) const { solver_->export_positions(target); }

}  // namespace pliant
