#include <malloc.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "app/bench/benchmark.hpp"
#include "engine/quantile.hpp"

namespace pliant {
namespace {

using Times = std::map<std::string, double>;

/// Adds each kernel's time to its stage, which is the front of its label.
void add_stage_times(Times& stages, const std::vector<StageTime>& kernels) {
  for (const StageTime& kernel : kernels) stages[kernel.label.substr(0, kernel.label.find('/'))] += kernel.ms;
}

/// How much faster the second device is than the first: for a step, and for each stage that takes a twentieth
/// of one. They take turns, and the median ratio counts, so that a noisy machine slows both alike.
Figures compare_speeds(const std::shared_ptr<const Model>& model,
                       const std::array<std::shared_ptr<Device>, 2>& devices) {
  std::array<Simulation, 2> simulations = {Simulation(model, devices[0]), Simulation(model, devices[1])};
  std::map<std::string, std::vector<double>> ratios;
  Times totals;
  for (int frame = 0; frame < std::min(model->description.frames, 40); ++frame) {
    std::array<Times, 2> times;
    for (int side = 0; side < 2; ++side) {
      devices[side]->profile(true);
      times[side]["whole step"] = simulations[side].step().ms;
      add_stage_times(times[side], devices[side]->profile(false));
    }
    for (const auto& [stage, ms] : times[1]) {
      if (times[0].contains(stage)) ratios[stage].push_back(times[0][stage] / ms);
      totals[stage] += ms;
    }
  }
  Figures figures;
  for (const auto& [stage, values] : ratios) {
    if (20 * totals[stage] >= totals["whole step"]) figures.push_back({stage, median(values), "×"});
  }
  return figures;
}

/// The heap's, and a GPU's.
double bytes_in_use(Device& device) {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd +
                             (device.kind() == "cuda" ? device.memory().bytes_held.load() : 0));
}

}  // namespace

Figures time_steps(const ModelMaker& make, const std::shared_ptr<Device>& device) {
  const double bytes_before = bytes_in_use(*device);
  std::shared_ptr<const Model> model;
  const double loading = milliseconds_of([&] { model = make(); });
  std::optional<Simulation> simulation;
  const double setup = milliseconds_of([&] { simulation.emplace(model, device); });
  const int frames = model->description.frames;
  double ms = 0;
  double worst = 0;
  double iterations = 0;
  double converged = 0;
  double bytes = 0;
  device->profile(true);
  for (int frame = 0; frame < frames; ++frame) {
    const StepReport report = simulation->step();
    ms += report.ms;
    worst = std::max(worst, report.ms);
    iterations += report.iterations;
    converged += report.converged ? 1 : 0;
    bytes = std::max(bytes, bytes_in_use(*device) - bytes_before);
  }
  const std::vector<StageTime> kernels = device->profile(false);
  Times stages;
  add_stage_times(stages, kernels);
  const auto [tets, triangles, vertices] = count_elements(*model);
  Figures figures = {{"soft vertices", vertices, ""},
                     {"tets", tets, ""},
                     {"triangles of cloth", triangles, ""},
                     {"loading", loading, "ms"},
                     {"set-up", setup, "ms"},
                     {"rate", 1000 * frames / ms, "steps/s"},
                     {"worst step", worst, "ms"},
                     {"iterations", iterations / frames, "a step"},
                     {"converged", 100 * converged / frames, "% of steps"},
                     {"peak memory", 1e-6 * bytes, "MB"}};
  std::erase_if(figures, [](const Figure& figure) { return figure.unit.empty() && figure.value == 0; });
  for (const auto& [stage, stage_ms] : stages) figures.push_back({stage, 100 * stage_ms / ms, "% of time"});
  for (const StageTime& kernel : kernels) {
    figures.push_back({kernel.label, kernel.ms / frames, "ms a step", false});
    figures.push_back(
        {kernel.label + " launches", static_cast<double>(kernel.launches) / frames, "a step", false});
  }
  return figures;
}

Figures compare_lanes(const std::shared_ptr<const Model>& model) {
  return compare_speeds(model, {make_scalar_cpu_device(1), make_cpu_device(1)});
}

Figures compare_threads(const std::shared_ptr<const Model>& model) {
  return compare_speeds(model, {make_cpu_device(1), make_cpu_device(2)});
}

}  // namespace pliant
