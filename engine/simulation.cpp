#include "engine/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "engine/contact/start/parted_positions.hpp"
#include "engine/contact/start/parted_state.hpp"
#include "engine/error.hpp"
#include "engine/solver/layout.hpp"
#include "engine/solver/pd_cloth/modes.hpp"
#include "engine/solver/solver.hpp"
#include "engine/solver/solver_choice.hpp"
#include "engine/solver/support.hpp"

namespace pliant {
namespace {

/// Adds the latest of `substeps` to the frame's report.
void include(StepReport& frame, StepReport substep, int substeps) {
  const double share = 1.0 / substeps;
  frame.contact_forces.resize(substep.contact_forces.size(), glm::dvec3(0));
  frame.handles.resize(substep.handles.size());
  substep.iterations += frame.iterations;
  substep.residual = std::max(substep.residual, frame.residual);
  substep.converged = substep.converged && frame.converged;
  substep.ground_force = frame.ground_force + share * substep.ground_force;
  for (std::size_t body = 0; body < frame.contact_forces.size(); ++body) {
    substep.contact_forces[body] = frame.contact_forces[body] + share * substep.contact_forces[body];
  }
  for (std::size_t handle = 0; handle < frame.handles.size(); ++handle) {
    substep.handles[handle].force = frame.handles[handle].force + share * substep.handles[handle].force;
  }
  frame = std::move(substep);
}

bool is_finite(const glm::dvec3& vector) { return std::isfinite(vector.x + vector.y + vector.z); }

const glm::dvec3& checked(const glm::dvec3& point) {
  if (!is_finite(point)) throw InputError("a grab needs a point with finite coordinates");
  return point;
}

const Settings& checked(const Settings& settings, const Model& model) {
  if (settings.quasistatic && settings.solver != SolverKind::pbng)
    throw InputError("only PBNG can be quasistatic");
  if (const auto reason = why_unfit(settings.solver, model)) throw InputError(*reason);
  check_equilibrium_exists(model, settings);
  return settings;
}

const std::shared_ptr<const Modes>& checked(const std::shared_ptr<const Modes>& modes, const Model& model) {
  std::size_t vertices = 0;
  for (const Body& body : model.bodies) vertices += body.is_soft() ? body.mesh.positions.size() : 0;
  if (modes && modes->shapes.size() != Modes::count * vertices)
    throw InputError("the modes are of another model");
  return modes;
}

bool keeps_apart(const Settings& settings) {
  return settings.solver != SolverKind::pbng && settings.contact.enabled;
}

}  // namespace

Simulation::Simulation(const std::shared_ptr<const Model>& model, std::shared_ptr<Device> device)
    : Simulation(model, std::move(device), model->description.settings) {}

Simulation::Simulation(std::shared_ptr<const Model> model, std::shared_ptr<Device> device,
                       const Settings& settings, ModeSource mode_source)
    : model_(std::move(model)),
      device_(std::move(device)),
      settings_(checked(settings, *model_)),
      parts_rest_(keeps_apart(settings) || model_->description.settings.contact.enabled),
      mode_source_(mode_source),
      solver_(make_solver(settings.solver, keeps_apart(settings))) {
  solver_->start(settings_);
  find_lacking_modes();
}

/// The rest shape has its touching surfaces parted, except for PBNG. A solver that takes over may do without
/// that.
std::unique_ptr<Solver> Simulation::make_solver(SolverKind kind, bool must_part) const {
  std::vector<glm::dvec3> rest = model_->positions();
  try {
    if (kind != SolverKind::pbng && parts_rest_) rest = parted_positions(*model_);
  } catch (const InputError&) {
    if (must_part) throw;
  }
  std::unique_ptr<Solver> solver = device_->make_solver(kind, *model_, lay_out(*model_, rest));
  if (modes_) solver->use_modes(modes_.get());
  return solver;
}

Simulation::~Simulation() = default;

StepReport Simulation::step() {
  const auto start = std::chrono::steady_clock::now();
  StepReport report;
  for (int substep = 1; substep <= settings_.substeps; ++substep) {
    const double end =
        time_after(static_cast<double>(frames_) + static_cast<double>(substep) / settings_.substeps);
    include(report, solver_->step(settings_, settings_.time_step / settings_.substeps, end),
            settings_.substeps);
  }
  report.time = time_after(static_cast<double>(++frames_));
  report.ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  return report;
}

void Simulation::apply(const Command& command) {
  if (const auto* grab = std::get_if<Grab>(&command)) {
    solver_->grab({grab->body, checked(grab->point), grab->radius});
  } else if (const auto* move = std::get_if<MoveGrab>(&command)) {
    solver_->move_grab(checked(move->target));
  } else if (const auto* change = std::get_if<ChangeSettings>(&command)) {
    change_settings(change->settings);
  } else if (const auto* use = std::get_if<UseModes>(&command)) {
    use_modes(checked(use->modes, *model_));
  } else {
    solver_->release();
  }
}

void Simulation::change_settings(const Settings& settings) {
  checked(settings, *model_);
  if (settings.solver != settings_.solver) {
    change_solver(settings);
  } else if (keeps_apart(settings) && !keeps_apart(settings_)) {
    throw InputError(
        "contact cannot be enabled in a running scene, whose bodies may overlap; start it again");
  }
  if (settings.time_step != settings_.time_step) {
    epoch_ += static_cast<double>(std::exchange(frames_, 0)) * settings_.time_step;
  }
  settings_ = settings;
  find_lacking_modes();
}

bool Simulation::lacks_modes() const {
  return !modes_ && settings_.solver == SolverKind::pd_cloth && (settings_.coarse || settings_.warm_start);
}

void Simulation::find_lacking_modes() {
  if (mode_source_ == ModeSource::found && lacks_modes())
    use_modes(find_modes(*model_, {}, device_->threads()));
}

void Simulation::use_modes(std::shared_ptr<const Modes> modes) {
  if (modes == modes_) return;
  solver_->use_modes(modes.get());
  modes_ = std::move(modes);
}

void Simulation::change_solver(const Settings& settings) {
  std::vector<std::byte> controls;
  Archive saving = Archive::saving_to(controls);
  solver_->archive_controls(saving);
  std::unique_ptr<Solver> next = make_solver(settings.solver, false);
  Archive restoring = Archive::restoring_from(controls);
  next->archive_controls(restoring);

  const Snapshot before = snapshot();
  try {
    State state{positions(), velocities()};
    if (keeps_apart(settings) && !keeps_apart(settings_)) state.positions = parted_by_pbng();
    next->resume(settings, state);
  } catch (const InputError& error) {
    restore(before);
    throw InputError(
        fmt::format("the solver stays {}, as {} needs surfaces apart and these could not be parted: {}",
                    solver_label(settings_.solver), solver_label(settings.solver), error.what()));
  } catch (...) {
    restore(before);
    throw;
  }
  solver_ = std::move(next);
}

/// Weak constraints hold only points off triangles, so edges still cross until the gap is wide enough.
std::vector<glm::dvec3> Simulation::parted_by_pbng() {
  constexpr int attempts = 8;
  Settings parting{.solver = SolverKind::pbng,
                   .quasistatic = settings_.quasistatic,
                   .time_step = settings_.time_step / settings_.substeps,
                   .gravity = settings_.quasistatic ? settings_.gravity : glm::dvec3(0),
                   .iterations = 200,
                   .contact = {}};
  parting.contact.dhat = typical_contact().dhat;
  for (int attempt = 0;; ++attempt, *parting.contact.dhat *= 1.4) {
    const std::vector<glm::dvec3> now = positions();
    try {
      return parted_state(*model_, now);
    } catch (const InputError&) {
      if (attempt == attempts || settings_.solver != SolverKind::pbng) throw;
    }
    solver_->resume(parting, {now, std::vector(now.size(), glm::dvec3(0))});
    solver_->step(parting, parting.time_step, time_after(static_cast<double>(frames_)));
  }
}

void Simulation::set_state(State state) {
  for (const std::vector<glm::dvec3>* values : {&state.positions, &state.velocities}) {
    if (std::ssize(*values) != model_->vertex_count || !std::ranges::all_of(*values, is_finite)) {
      throw InputError("a state needs a finite position and velocity for every vertex");
    }
  }
  if (keeps_apart(settings_)) state.positions = parted_state(*model_, state.positions);
  const Snapshot before = snapshot();
  try {
    solver_->resume(settings_, state);
  } catch (...) {
    restore(before);
    throw;
  }
}

Snapshot Simulation::snapshot() {
  Snapshot snapshot;
  snapshot.model_ = model_;
  snapshot.solver_ = settings_.solver;
  snapshot.modes_ = modes_;
  archive(Archive::saving_to(snapshot.bytes_));
  return snapshot;
}

void Simulation::restore(const Snapshot& snapshot) {
  if (snapshot.model_ != model_) throw std::invalid_argument("the snapshot is of another model");
  if (snapshot.solver_ != settings_.solver) solver_ = make_solver(snapshot.solver_, false);
  use_modes(snapshot.modes_);
  archive(Archive::restoring_from(snapshot.bytes_));
}

void Simulation::archive(Archive archive) {
  archive.keep(settings_);
  archive.keep(epoch_);
  archive.keep(frames_);
  solver_->archive(archive);
}

TypicalContact Simulation::typical_contact() const { return solver_->typical_contact(settings_); }

std::vector<glm::dvec3> Simulation::positions() const { return solver_->positions(); }

std::vector<glm::dvec3> Simulation::velocities() const { return solver_->velocities(); }

void Simulation::export_positions(Buffer<Float4>& target) const { solver_->export_positions(target); }

}  // namespace pliant
