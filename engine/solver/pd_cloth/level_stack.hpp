#pragma once

#include <vector>

#include "engine/compute/executor.hpp"
#include "engine/solver/pd_cloth/device_matrix.hpp"
#include "engine/solver/pd_cloth/modes.hpp"

// A Jacobi step on each Level, all added up. Thirty modes leave a fine mesh a wide band of motions that
// single vertices take hundreds of iterations to make; without these, a contact there raises a spike.
namespace pliant {

/// Over a level's nodes.
struct RestrictToLevel {
  static constexpr int cost = 4;
  MatrixView down;
  Span<Float4> finer, coarser;

  PLIANT_FN void operator()(int node) const { coarser[node] = down.times(finer, node); }
};

/// The steps of one level, as the level before sees them. Zero if empty.
struct LevelCorrection {
  MatrixView up;
  Span<Float4> steps;

  [[nodiscard]] PLIANT_FN Float4 at(int node) const { return up.times(steps, node); }
};

/// Turns a level's loads into its steps, with those of all later levels.
struct StepOnLevel {
  Span<Float4> loads;
  Span<Float4> weights;    ///< ΔH
  Span<Float4> constants;  ///< The mass, stiffness and damping.
  LevelCorrection later;
  float time_step;

  PLIANT_FN void operator()(int node) const {
    constexpr float share = 0.5F;  // Levels overlap each other, and the modes.
    const Float4 own = constants[node];
    const Vec3<float> diagonal = max(xyz(weights[node]), Vec3<float>::zero()) +
                                 Vec3<float>::all(own.x + time_step * (time_step + own.z) * own.y);
    const Vec3<float> load = share * xyz(loads[node]);
    loads[node] = Float4{load.x / diagonal.x, load.y / diagonal.y, load.z / diagonal.z, 0} + later.at(node);
  }
};

template <Executor Exec>
class LevelStack {
 public:
  LevelStack(Exec& exec, const std::vector<Level>& levels, std::vector<double> masses) : exec_(exec) {
    for (const Level& level : levels) {
      std::vector<Float4> constants;
      std::vector<double> lumped(level.stiffnesses.size());
      for (std::size_t node = 0; node < lumped.size(); ++node) {
        for (int i = level.down.starts[node]; i < level.down.starts[node + 1]; ++i)
          lumped[node] += std::abs(level.down.values[i]) * masses[level.down.columns[i]];
        constants.push_back({static_cast<float>(lumped[node]), static_cast<float>(level.stiffnesses[node]),
                             static_cast<float>(level.dampings[node]), 0});
      }
      masses = std::move(lumped);
      Memory& memory = exec.memory();
      levels_.push_back({{memory, level.up},
                         {memory, level.down},
                         {memory, constants},
                         {memory, std::ssize(constants)},
                         {memory, std::ssize(constants)}});
    }
  }

  /// Takes up a new ΔH.
  void update(Span<Float4> weights) { restrict_all(weights, &Stage::weights); }

  LevelCorrection solve(Span<Float4> gradient, float time_step) {
    restrict_all(gradient, &Stage::loads);
    LevelCorrection later{};
    for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
      exec_.for_each(
          "levels/step", level->down.rows(),
          StepOnLevel{level->loads.span(), level->weights.span(), level->constants.span(), later, time_step});
      later = {level->up.view(), level->loads.span()};
    }
    return later;
  }

 private:
  struct Stage {
    DeviceMatrix up, down;
    Buffer<Float4> constants, weights, loads;
  };

  void restrict_all(Span<Float4> values, Buffer<Float4> Stage::*target) {
    for (Stage& level : levels_) {
      exec_.for_each("levels/restrict", level.down.rows(),
                     RestrictToLevel{level.down.view(), values, (level.*target).span()});
      values = (level.*target).span();
    }
  }

  Exec& exec_;
  std::vector<Stage> levels_;
};

}  // namespace pliant
