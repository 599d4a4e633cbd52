#include <algorithm>
#include <array>
#include <optional>

#include "app/bench/benchmark.hpp"
#include "app/bench/rehearsal.hpp"

namespace pliant {
namespace {

constexpr int largest_budget = 4096;
constexpr double wanted_error = 1e-3;

/// The next frame, against its converged answer.
class Rehearsal {
 public:
  struct Take {
    double ms;
    int iterations;
    double error;  ///< Over the frame's motion.
  };

  explicit Rehearsal(Simulation& simulation)
      : simulation_(simulation),
        answer_(step(true, ample_budget).positions),
        motion_(rms_distance(simulation.positions(), answer_)) {}

  /// The tolerance is tight, so it is the budget that ends a step, and neither side depends on a stopping
  /// test.
  Take take(bool coarse, int budget) {
    const auto [report, positions] = step(coarse, budget);
    return {report.ms, report.iterations, rms_distance(positions, answer_) / motion_};
  }

  /// The smallest budget that reaches `error`, within a tenth, and the quickest of three takes with it.
  Take cheapest(bool coarse, double error) {
    int enough = 1;
    while (enough < largest_budget && take(coarse, enough).error > error) enough *= 2;
    for (int too_few = enough / 2; enough - too_few > std::max(enough / 10, 1);) {
      const int middle = (too_few + enough) / 2;
      (take(coarse, middle).error > error ? too_few : enough) = middle;
    }
    const std::array takes = {take(coarse, enough), take(coarse, enough), take(coarse, enough)};
    return std::ranges::min(takes, {}, &Take::ms);
  }

 private:
  Rehearsed step(bool coarse, int budget) {
    Settings settings = simulation_.settings();
    settings.coarse = coarse;
    settings.iterations = budget;
    settings.tolerance = tight_tolerance;
    return rehearse(simulation_, settings);
  }

  Simulation& simulation_;

  std::vector<glm::dvec3> answer_;
  double motion_;
};

}  // namespace

Figures compare_coarse(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device) {
  std::optional<Simulation> simulation;
  const double setup = milliseconds_of([&] { simulation.emplace(model, device); });
  const int frames = model->description.frames;
  double ms[2] = {setup / frames, setup / frames};
  double iterations[2] = {0, 0};

  at_sampled_frames(*simulation, [&] {
    Rehearsal rehearsal(*simulation);
    // Violent contact has several nearby solutions, so some frames never come within the wanted error.
    const double error =
        std::max({wanted_error, 2 * rehearsal.take(true, 512).error, 2 * rehearsal.take(false, 2048).error});

    for (const bool coarse : {false, true}) {
      const Rehearsal::Take take = rehearsal.cheapest(coarse, error);
      ms[coarse ? 1 : 0] += take.ms / sampled_frames;
      iterations[coarse ? 1 : 0] += static_cast<double>(take.iterations) / sampled_frames;
    }
  });
  return {{"speed-up", ms[0] / ms[1], "×"},
          {"coarse", ms[1], "ms a step"},
          {"Jacobi", ms[0], "ms a step"},
          {"coarse iterations", iterations[1], "a step"},
          {"Jacobi iterations", iterations[0], "a step"}};
}

}  // namespace pliant
