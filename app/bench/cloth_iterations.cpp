#include <fmt/core.h>

#include <array>

#include "app/bench/benchmark.hpp"
#include "app/bench/rehearsal.hpp"

// PD cloth's ways to take a step, each tried from the same few states of a scene.
namespace pliant {

Figures compare_smoothing(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device) {
  constexpr int exact_sweeps = 1024;
  Simulation simulation(model, device);
  const int with = simulation.settings().sweeps;
  double without = 0;
  at_sampled_frames(simulation, [&] {
    const auto global_step = [&](bool coarse, int sweeps) {
      Settings settings = simulation.settings();
      settings.local_global = true;
      settings.iterations = 1;
      settings.coarse = coarse;
      settings.sweeps = sweeps;
      return rehearse(simulation, settings).positions;
    };
    const std::vector<glm::dvec3> exact = global_step(true, exact_sweeps);
    const double error = rms_distance(global_step(true, with), exact);
    int sweeps = 2;
    while (sweeps < exact_sweeps && rms_distance(global_step(false, sweeps), exact) > error)
      sweeps += 2 * (1 + sweeps / 16);
    without += static_cast<double>(sweeps) / sampled_frames;
  });
  return {{"with the subspace", static_cast<double>(with), "sweeps"},
          {"without", without, "sweeps"},
          {"saved", 100 * (1 - with / without), "%"}};
}

Figures compare_iterations(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device) {
  struct Way {
    const char* name;
    int budget;
    bool local_global, warm_start;
    int fused_sweeps;
  };
  // The budgets cost about the same on a CPU.
  constexpr auto ways = std::to_array<Way>({{"conjugate", 60, false, false, 1},
                                            {"warm start", 60, false, true, 1},
                                            {"local-global", 25, true, true, 1},
                                            {"fused", 25, true, true, 2}});
  Figures figures;
  for (const Way& way : ways) {
    figures.push_back({fmt::format("{} error", way.name), 0, "% of a step's motion"});
    figures.push_back({fmt::format("{} time", way.name), 0, "ms a step"});
  }
  Simulation simulation(model, device);
  at_sampled_frames(simulation, [&] {
    Settings settings = simulation.settings();
    settings.iterations = ample_budget;
    settings.tolerance = tight_tolerance;
    const Rehearsed answer = rehearse(simulation, settings);
    const double motion = rms_distance(answer.positions, simulation.positions());
    for (std::size_t i = 0; i < ways.size(); ++i) {
      settings.iterations = ways[i].budget;
      settings.local_global = ways[i].local_global;
      settings.warm_start = ways[i].warm_start;
      settings.fused_sweeps = ways[i].fused_sweeps;
      const Rehearsed take = rehearse(simulation, settings);
      figures[2 * i].value += 100 * rms_distance(take.positions, answer.positions) / motion / sampled_frames;
      figures[2 * i + 1].value += take.report.ms / sampled_frames;
    }
  });
  return figures;
}

}  // namespace pliant
