// How clips and poses drive a simulation's characters.
#include <algorithm>

#include "engine/error.hpp"
#include "engine/simulation.hpp"
#include "engine/solver/solver.hpp"

namespace pliant {

void Simulation::set_pose(int body, const Pose& pose) {
  const Body& posed = model().bodies.at(body);
  if (posed.is_cloth()) throw InputError("cloth has no bones to pose; pose a collider under it");
  const std::vector<glm::dvec3> skinned = skinned_positions(posed, pose);
  if (settings_.quasistatic && posed.is_soft()) {
    State state{positions(), velocities()};
    std::ranges::copy(skinned, state.positions.begin() + posed.first_vertex);
    set_state(std::move(state));
  }
  puppeteer_.hold(body, pose);
}

void Simulation::drive(double time_step, double end_time) {
  puppeteer_.bend_colliders(model(), end_time, solver_->controls());
  hands_.act(model(), time_step, *solver_,
             puppeteer_.pulls(model(), end_time, time_step, settings_.quasistatic));
}

}  // namespace pliant
