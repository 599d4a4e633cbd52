// How a running simulation goes on with other settings, another solver or other bodies.
#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

#include "engine/drive/ball.hpp"
#include "engine/drive/succession.hpp"
#include "engine/error.hpp"
#include "engine/simulation.hpp"
#include "engine/solver/handles.hpp"
#include "engine/solver/solver.hpp"
#include "engine/solver/solver_choice.hpp"
#include "engine/start/parted_state.hpp"

namespace pliant {
namespace {

/// Surfaces that could cross until now have to be parted first.
bool changes_method(const Settings& from, const Settings& to) {
  return to.solver != from.solver || (keeps_apart(to) && !keeps_apart(from));
}

State state_of(const Solver& solver) { return {solver.positions(), solver.velocities(), solver.reaches()}; }

void copy_archive(Solver& from, Solver& to) {
  std::vector<std::byte> bytes;
  Archive saving = Archive::saving_to(bytes);
  from.archive(saving);
  Archive restoring = Archive::restoring_from(bytes);
  to.archive(restoring);
}

}  // namespace

void Simulation::change_settings(const Settings& settings) { change({cast_->model}, settings); }

void Simulation::change_scene(const ChangeScene& command) {
  SceneDescription scene = command.scene;
  const std::vector<BodyDescription>& present = model().description.bodies;
  Cast cast{.model = nullptr, .throws = cast_->throws};
  for (const BodyDescription& ball : std::span(present).last(cast_->balls)) {
    if (std::ranges::contains(scene.bodies, ball.name, &BodyDescription::name)) continue;
    scene.bodies.push_back(ball);
    ++cast.balls;
  }
  cast.model = std::make_shared<const Model>(
      build_model(std::move(scene), command.built ? command.built.get() : &model()));
  change(std::move(cast), command.scene.settings);
}

void Simulation::throw_ball(const Throw& command) {
  constexpr int attempts = 8;
  if (settings_.quasistatic) throw InputError("a ball cannot fly without inertia; turn quasistatic off");
  SceneDescription scene = model().description;
  scene.settings = settings_;
  if (cast_->balls == most_balls) scene.bodies.erase(scene.bodies.end() - most_balls);
  scene.bodies.emplace_back();
  const double speed = glm::length(command.velocity);
  const glm::dvec3 back = 2 * command.radius * (speed > 0 ? -command.velocity / speed : glm::dvec3(0, 1, 0));

  Throw tried = command;
  for (int attempt = 1; attempt <= attempts; tried.from += static_cast<double>(attempt++) * back) {
    scene.bodies.back() = describe_ball(model(), settings_, tried, cast_->throws + 1);
    const auto next = std::make_shared<const Model>(build_model(scene, &model()));
    if (!has_room(*next, Succession(model(), *next).carry(positions()))) continue;
    return change({next, {}, std::min(cast_->balls + 1, most_balls), cast_->throws + 1}, settings_);
  }
  throw InputError("there is no room for a ball there; throw it from elsewhere");
}

void Simulation::change(Cast cast, const Settings& settings) {
  checked(settings, *cast.model);
  const bool same_model = cast.model == cast_->model;
  if (!same_model || changes_method(settings_, settings)) {
    const Snapshot before = snapshot();
    try {
      replace_solver(std::move(cast), settings);
    } catch (...) {
      restore(before);
      throw;
    }
  }
  if (!same_model || settings.contact != settings_.contact || settings.substep() != settings_.substep())
    solver_->forget_energy();
  if (settings.time_step != settings_.time_step) {
    epoch_ += static_cast<double>(std::exchange(frames_, 0)) * settings_.time_step;
  }
  settings_ = settings;
}

void Simulation::replace_solver(Cast cast, const Settings& settings) {
  const Succession succession(model(), *cast.model);
  const bool same_model = cast.model == cast_->model;
  if (!same_model && settings_.solver != SolverKind::pbng)
    cast.parted_rest = succession.carry(parted_rest(*cast_, false));
  const std::shared_ptr<const Cast> next_cast =
      same_model ? cast_ : std::make_shared<const Cast>(std::move(cast));
  std::unique_ptr<Solver> next = make_solver(*next_cast, settings.solver);
  if (same_model && modes_) next->use_modes(modes_.get());

  if (!changes_method(settings_, settings) && succession.keeps_structure()) {
    copy_archive(*solver_, *next);
  } else {
    next->controls().take_over(solver_->controls(), succession.origins());
    State state = state_of(*solver_);
    if (keeps_apart(settings) && !keeps_apart(settings_)) state.positions = parted_by_pbng(settings.solver);
    state = succession.carry(state);
    if (keeps_apart(settings) && !same_model)
      state.positions = parted_state(*next_cast->model, state.positions, succession.settled());
    next->resume(settings, state);
  }
  hands_.renumber(succession.origins());
  puppeteer_.recast(model(), *next_cast->model, succession.origins(),
                    time_after(static_cast<double>(frames_)));
  solver_ = std::move(next);  // Before the model that the old one refers to can go.
  cast_ = next_cast;
  if (!same_model) modes_ = nullptr;
}

/// Weak constraints hold only points off triangles, so edges still cross until the gap is wide enough.
std::vector<glm::dvec3> Simulation::parted_by_pbng(SolverKind successor) {
  constexpr int attempts = 8;
  Settings parting{.solver = SolverKind::pbng,
                   .quasistatic = settings_.quasistatic,
                   .time_step = settings_.substep(),
                   .gravity = settings_.quasistatic ? settings_.gravity : glm::dvec3(0),
                   .iterations = 200,
                   .contact = {}};
  parting.contact.dhat = typical_contact().dhat;
  for (int attempt = 0;; ++attempt, *parting.contact.dhat *= 1.4) {
    const std::vector<glm::dvec3> now = positions();
    try {
      return parted_state(model(), now);
    } catch (const InputError& error) {
      if (successor == settings_.solver)
        throw InputError(fmt::format("contact stays off until the bodies are apart: {}", error.what()));
      if (attempt == attempts || settings_.solver != SolverKind::pbng) {
        throw InputError(
            fmt::format("the solver stays {}, as {} needs surfaces apart and these could not be parted: {}",
                        solver_label(settings_.solver), solver_label(successor), error.what()));
      }
    }
    solver_->resume(parting, {now, std::vector(now.size(), glm::dvec3(0))});
    drive(parting.time_step, time_after(static_cast<double>(frames_)));
    solver_->step(parting, parting.time_step, time_after(static_cast<double>(frames_)));
  }
}

}  // namespace pliant
