#include <fmt/core.h>

#include <array>

#include "app/bench/benchmark.hpp"

namespace pliant {
namespace {

/// Stretches are short, and each starts afresh from the scene's own motion, so that chaos plays little part.
constexpr int stretches = 4;
constexpr int stretch_frames = 15;

constexpr std::array gains{0.0, 0.5, 1.0};

using Motion = std::vector<std::vector<glm::dvec3>>;

/// Leaves the simulation as it was.
Motion rehearse(Simulation& simulation, int budget, double gain) {
  const Snapshot start = simulation.snapshot();
  Settings settings = simulation.settings();
  settings.iterations = budget;
  settings.tolerance = tight_tolerance;
  settings.residual_forwarding = gain;
  simulation.apply(ChangeSettings{settings});
  Motion motion;
  for (int frame = 0; frame < stretch_frames; ++frame) {
    simulation.step();
    motion.push_back(simulation.positions());
  }
  simulation.restore(start);
  return motion;
}

}  // namespace

Figures compare_forwarding(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device,
                           int budget) {
  Simulation simulation(model, device);
  double travel = 0;
  std::array<double, gains.size()> errors{};
  for (int stretch = 0, frame = 0; stretch < stretches; ++stretch) {
    for (; frame < model->description.frames * stretch / stretches; ++frame) simulation.step();
    const Motion converged = rehearse(simulation, ample_budget, 0);
    for (const auto& positions : converged) travel += rms_distance(positions, simulation.positions());
    for (std::size_t i = 0; i < gains.size(); ++i) {
      const Motion hurried = rehearse(simulation, budget, gains[i]);
      for (int step = 0; step < stretch_frames; ++step)
        errors[i] += rms_distance(hurried[step], converged[step]);
    }
  }
  Figures figures = {{"budget", static_cast<double>(budget), "iterations"}};
  for (std::size_t i = 0; i < gains.size(); ++i) {
    figures.push_back(
        {fmt::format("error at gain {}", gains[i]), 100 * errors[i] / travel, "% of the motion"});
  }
  return figures;
}

}  // namespace pliant
