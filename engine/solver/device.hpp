#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/compute/buffer.hpp"
#include "engine/compute/profile.hpp"
#include "engine/scene/settings.hpp"

namespace pliant {

struct Layout;
struct Model;
class Solver;

/// A processor with its memory, and the solvers compiled for it. It runs one simulation at a time.
class Device {
 public:
  virtual ~Device() = default;
  /// "cpu" or "cuda".
  [[nodiscard]] virtual std::string kind() const = 0;
  /// For people: the instruction set or the GPU's model.
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual int threads() const = 0;
  /// Safe to use from any thread.
  [[nodiscard]] virtual Memory& memory() = 0;
  [[nodiscard]] virtual std::unique_ptr<Solver> make_solver(SolverKind kind, const Model& model,
                                                            Layout&& layout) = 0;
  /// Starts or stops timing each kernel, and returns the times taken so far.
  virtual std::vector<StageTime> profile(bool enabled) = 0;
};

/// SIMD lanes on `threads` threads; 0 takes every core.
std::shared_ptr<Device> make_cpu_device(int threads = 0);

/// The same kernels one item at a time: the baseline for the speed of lanes.
std::shared_ptr<Device> make_scalar_cpu_device(int threads = 0);

}  // namespace pliant
