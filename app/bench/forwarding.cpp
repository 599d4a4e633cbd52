#include <fmt/core.h>

#include <array>

#include "app/bench/benchmark.hpp"
#include "app/bench/rehearsal.hpp"

namespace pliant {
namespace {

/// Stretches are short, and each starts afresh from the scene's own motion, so that chaos plays little part.
constexpr int stretches = 4;
constexpr int stretch_frames = 15;
constexpr int converged_budget = 400;

struct Trial {
  int budget;
  double gain;
};

constexpr auto trials = std::to_array<Trial>({{5, 0}, {5, 1}, {5, 2}});

std::vector<Rehearsed> try_out(Simulation& simulation, Trial trial) {
  Settings settings = simulation.settings();
  settings.iterations = trial.budget;
  settings.tolerance = tight_tolerance;
  settings.residual_forwarding = trial.gain;
  if (trial.budget == converged_budget) settings.local_global = false;  // Which converges far sooner.
  return rehearse(simulation, settings, stretch_frames);
}

}  // namespace

Figures compare_forwarding(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device) {
  Figures figures;
  for (const auto& [budget, gain] : trials) {
    figures.push_back({fmt::format("budget {}, gain {}", budget, gain), 0, "% of the motion astray"});
  }
  Simulation simulation(model, device);
  double travel = 0;
  for (int stretch = 0, frame = 0; stretch < stretches; ++stretch) {
    for (; frame < model->description.frames * stretch / stretches; ++frame) simulation.step();
    const auto converged = try_out(simulation, {converged_budget, 0});
    for (const Rehearsed& step : converged) travel += rms_distance(step.positions, simulation.positions());
    for (std::size_t i = 0; i < trials.size(); ++i) {
      const auto hurried = try_out(simulation, trials[i]);
      for (int step = 0; step < stretch_frames; ++step)
        figures[i].value += rms_distance(hurried[step].positions, converged[step].positions);
    }
  }
  for (Figure& figure : figures) figure.value *= 100 / travel;
  return figures;
}

}  // namespace pliant
