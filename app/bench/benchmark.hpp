#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/simulation.hpp"

namespace pliant {

struct Figure {
  std::string name;
  double value = 0;
  std::string unit;
  bool printed = true;  ///< Or only saved.
};

using Figures = std::vector<Figure>;

using ModelMaker = std::function<std::shared_ptr<const Model>()>;

struct BenchContext {
  std::shared_ptr<Device> device;
  std::vector<std::string> overrides;  ///< The user's, applied to every scene after the benchmark's own.

  /// Or any other scene that load_scene() takes.
  [[nodiscard]] std::shared_ptr<const Model> preset(const std::string& name,
                                                    std::vector<std::string> own = {}) const;
};

struct Benchmark {
  std::string name;  ///< "group/case"
  bool by_default;   ///< Whether it runs without a filter.
  std::function<Figures()> run;
};

/// They keep a reference to `context`.
std::vector<Benchmark> benchmarks(const BenchContext& context);

// The measurements. docs/performance.md has their methods.
Figures time_steps(const ModelMaker& make, const std::shared_ptr<Device>& device);
Figures time_play(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device);
Figures time_meshing(int triangles, int tets, const std::shared_ptr<Device>& device);
Figures time_export(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device);
Figures compare_lanes(const std::shared_ptr<const Model>& model);
Figures compare_threads(const std::shared_ptr<const Model>& model);
Figures time_recording(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device);
Figures time_python(const std::string& preset);
/// Its number of elements must go as `detail` to the power `dimensions`.
Figures time_sizes(const BenchContext& context, const std::string& preset, int dimensions);
Figures compare_coarse(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device);
Figures compare_smoothing(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device);
Figures compare_iterations(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device);
Figures compare_forwarding(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device);

Figures compare_calculix(const ModelMaker& make);

/// Picking, handing frames over, and drawing.
void add_viewer_benchmarks(std::vector<Benchmark>& list, const BenchContext& context);

/// A step with this budget and tolerance counts as converged.
inline constexpr int ample_budget = 1000;
inline constexpr double tight_tolerance = 1e-5;

double rms_distance(const std::vector<glm::dvec3>& a, const std::vector<glm::dvec3>& b);
double milliseconds_of(const std::function<void()>& work);

struct ElementCounts {
  double tets = 0;
  double cloth_triangles = 0;
  double soft_vertices = 0;
};
ElementCounts count_elements(const Model& model);

}  // namespace pliant
