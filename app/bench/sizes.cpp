#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/bench/benchmark.hpp"

namespace pliant {
namespace {

double elements_of(const Model& model) {
  const ElementCounts counts = count_elements(model);
  return counts.tets + counts.cloth_triangles;
}

struct Cost {
  double elements, ms, megabytes;
};

}  // namespace

Figures time_sizes(const BenchContext& context, const std::string& preset, int dimensions) {
  const std::shared_ptr<const Model> full = context.preset(preset, {"detail=1"});
  const double at_detail_1 = elements_of(*full);
  // Fine cloth would need thousands of iterations to converge, so it keeps its budget.
  const Settings& settings = full->description.settings;
  const int budget = settings.solver == SolverKind::pd_cloth ? settings.iterations : ample_budget;
  Figures figures;
  std::vector<Cost> costs;
  for (const auto& [name, wanted] :
       {std::pair{"1K", 1e3}, {"10K", 1e4}, {"100K", 1e5}, {"1M", 1e6}, {"2M", 2e6}}) {
    const std::vector<std::string> own = {
        fmt::format("detail={}", std::pow(wanted / at_detail_1, 1.0 / dimensions)),
        fmt::format("iterations={}", budget), "frames=5"};
    double elements = 0;
    const auto make = [&] {
      std::shared_ptr<const Model> model = context.preset(preset, own);
      elements = elements_of(*model);
      return model;
    };
    const Figures steps = time_steps(make, context.device);
    const auto value = [&](std::string_view of) {
      return std::ranges::find(steps, of, &Figure::name)->value;
    };
    const auto add = [&, size = name](std::string_view what, double number, const std::string& unit) {
      figures.push_back({fmt::format("{} {}", size, what), number, unit});
    };
    const Cost cost = costs.emplace_back(Cost{elements, 1000 / value("rate"), value("peak memory")});
    add("elements", elements, "");
    add("set-up", value("set-up"), "ms");
    add("step", cost.ms, "ms");
    add("iterations", value("iterations"), "a step");
    add("converged", value("converged"), "% of steps");
    add("peak memory", cost.megabytes, "MB");
  }
  const double decades = std::log10(costs.back().elements / costs.front().elements);
  const auto growth = [&](double Cost::*part) {
    return std::pow(costs.back().*part / costs.front().*part, 1 / decades);
  };
  figures.push_back({"time", growth(&Cost::ms), "× for ten times the elements"});
  figures.push_back({"memory", growth(&Cost::megabytes), "× for ten times the elements"});
  return figures;
}

}  // namespace pliant
