#pragma once

#include <functional>

#include "engine/simulation.hpp"

// Steps that are taken again and again from one state, so that chaos plays no part in comparing them.
namespace pliant {

inline constexpr int sampled_frames = 6;

/// Plays the scene, and stops to visit so many frames, spread evenly.
void at_sampled_frames(Simulation& simulation, const std::function<void()>& visit);

struct Rehearsed {
  StepReport report;
  std::vector<glm::dvec3> positions;
};

/// The next frames under other settings. Leaves the simulation as it was.
std::vector<Rehearsed> rehearse(Simulation& simulation, const Settings& settings, int frames);

inline Rehearsed rehearse(Simulation& simulation, const Settings& settings) {
  return rehearse(simulation, settings, 1).front();
}

}  // namespace pliant
