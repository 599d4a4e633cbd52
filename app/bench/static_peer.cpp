#include <algorithm>
#include <glm/geometric.hpp>

#include "app/bench/benchmark.hpp"
#include "app/bench/calculix.hpp"
#include "engine/quantile.hpp"

namespace pliant {
namespace {

constexpr double wanted_share_of_sag = 0.01;
constexpr int reference_budget = 1000;

using Positions = std::vector<glm::dvec3>;

double largest_distance(const Positions& a, const Positions& b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) largest = std::max(largest, glm::distance(a[i], b[i]));
  return largest;
}

/// One frame from rest, on one thread.
Positions equilibrium(const std::shared_ptr<const Model>& model, int budget) {
  Settings settings = model->description.settings;
  settings.iterations = budget;
  settings.tolerance = 1e-5;
  Simulation simulation(model, make_cpu_device(1), settings);
  simulation.step();
  return simulation.positions();
}

}  // namespace

Figures compare_calculix(const ModelMaker& make) {
  const std::shared_ptr<const Model> model = make();
  const Positions answer = equilibrium(model, reference_budget);
  const double sag = largest_distance(answer, model->positions());
  // The error does not fall steadily, so the budget is one that the next four do not spoil.
  int budget = 1;
  for (int tried = 1; tried < std::min(budget + 5, reference_budget); ++tried) {
    if (largest_distance(equilibrium(model, tried), answer) > wanted_share_of_sag * sag) budget = tried + 1;
  }
  std::vector<double> times(5);
  for (double& ms : times) ms = milliseconds_of([&] { equilibrium(make(), budget); });
  const double ms = median(times);

  Figures figures = {{"Pliant", ms, "ms"}, {"iterations", static_cast<double>(budget), ""}};
  if (const std::optional<CalculixResult> peer = solve_with_calculix(*model)) {
    figures.push_back({"CalculiX", peer->ms, "ms"});
    figures.push_back({"speed-up", peer->ms / ms, "×"});
    figures.push_back({"difference", 100 * largest_distance(peer->positions, answer) / sag, "% of the sag"});
  }
  return figures;
}

}  // namespace pliant
