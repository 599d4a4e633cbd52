#include <chrono>
#include <cmath>
#include <glm/geometric.hpp>

#include "app/bench/benchmark.hpp"
#include "engine/scene/load_scene.hpp"

namespace pliant {
namespace {

/// A bar of 16K tets, shaken at its clamped end.
constexpr std::string_view bar_scene = R"(
time_step = 0.02
frames = 12
contact.enabled = false
[[body]]
name = "bar"
box = { size = [1, 0.16, 0.16], cells = [50, 8, 8] }
[[body.handle]]
region = { min = [-1, -1, -1], max = [-0.499, 1, 1] }
keys = [{ time = 0.06, move = [0, 0.03, 0] }, { time = 0.12, move = [0, 0, 0.03] }, { time = 0.18, move = [0, -0.03, 0] }, { time = 0.24 }]
)";

/// Each PNCG preset's ratio, and their geometric mean.
Figures compare_coarse_on_presets(const BenchContext& context) {
  Figures figures;
  double logarithms = 0;
  for (const Preset& preset : presets()) {
    if (load_scene(preset.name).settings.solver != SolverKind::pncg) continue;
    const double ratio = compare_coarse(context.preset(preset.name), context.device).front().value;
    figures.push_back({preset.name, ratio, "×"});
    logarithms += std::log(ratio);
  }
  figures.push_back({"geometric mean", std::exp(logarithms / static_cast<double>(figures.size())), "×"});
  return figures;
}

void add_cloth_claims(std::vector<Benchmark>& list, const BenchContext& context, const std::string& preset) {
  const auto add = [&](const std::string& name, auto* measure, const std::vector<std::string>& own,
                       bool quick) {
    list.push_back({name, quick && preset == "drape", [&context, preset, measure, own] {
                      return measure(context.preset(preset, own), context.device);
                    }});
  };
  add("subspace/" + preset, compare_smoothing, {}, true);
  add("iterations/" + preset, compare_iterations, {}, true);
  add("forwarding/" + preset + "/conjugate", compare_forwarding, {}, true);
  add("forwarding/" + preset + "/local-global", compare_forwarding, {"local_global=true"}, false);
}

std::shared_ptr<const Model> parsed(const BenchContext& context, std::string_view scene,
                                    const std::string& own) {
  std::vector<std::string> overrides = context.overrides;
  overrides.push_back(own);
  return std::make_shared<const Model>(build_model(parse_scene(scene, "benchmark", overrides)));
}

}  // namespace

std::shared_ptr<const Model> BenchContext::preset(const std::string& name,
                                                  std::vector<std::string> own) const {
  own.insert(own.end(), overrides.begin(), overrides.end());
  return std::make_shared<const Model>(build_model(load_scene(name, own)));
}

std::vector<Benchmark> benchmarks(const BenchContext& context) {
  const bool on_gpu = context.device->kind() == "cuda";
  const auto full = [&](const std::string& name) { return context.preset(name, {"detail=1"}); };
  const auto steps = [&](const std::string& name, const std::vector<std::string>& own) {
    return [&context, name, own] {
      return time_steps([&] { return context.preset(name, own); }, context.device);
    };
  };
  std::vector<Benchmark> list = {
      {"meshing/5k", true, [&] { return time_meshing(5000, 15'000, context.device); }},
      {"meshing/500k", true, [&] { return time_meshing(500'000, 50'000, context.device); }},
      {"export/drag", true, [&] { return time_export(context.preset("drag"), context.device); }},
      {"lanes/drag", true, [=] { return compare_lanes(full("drag")); }},
      {"threads/drag", true, [=] { return compare_threads(full("drag")); }},
      {"lanes/drape", true, [=] { return compare_lanes(full("drape")); }},
      {"threads/drape", true, [=] { return compare_threads(full("drape")); }},
      {"lanes/stretch-box", true, [=] { return compare_lanes(full("stretch-box")); }},
      {"threads/stretch-box", true, [=] { return compare_threads(full("stretch-box")); }},
      {"calculix/cantilever", true,
       [&] {
         return compare_calculix([&] {
           return context.preset("cantilever", {"body.beam.handle.clamp.keys=[]", "contact.enabled=false"});
         });
       }},
      {"recording/drag", true, [&] { return time_recording(context.preset("drag"), context.device); }},
      {"python/drag", true, [] { return time_python("drag"); }},
      {"sizes/drag", false, [&] { return time_sizes(context, "drag", 3); }},
      {"sizes/stretch-box", false, [&] { return time_sizes(context, "stretch-box", 3); }},
      {"sizes/cloth-twist", false, [&] { return time_sizes(context, "cloth-twist", 2); }},
      {"paper/box-10m", on_gpu,
       steps("stretch-box", {"detail=4.1", "iterations=40", "tolerance=0", "frames=4"})},
  };
  for (const std::string young : {"1e6", "1e8"}) {
    list.push_back({"coarse/bar-" + young, true, [&context, young] {
                      return compare_coarse(parsed(context, bar_scene, "body.bar.material.young=" + young),
                                            context.device);
                    }});
  }
  add_viewer_benchmarks(list, context);
  list.push_back({"coarse/presets", on_gpu, [&] { return compare_coarse_on_presets(context); }});
  for (const Preset& preset : presets()) {
    const std::string name = preset.name;
    list.push_back({"shipped/" + name, true, steps(name, {})});
    list.push_back({"paper/" + name, on_gpu, steps(name, {"detail=1"})});
    list.push_back({"play/" + name, name == "drag",
                    [&context, name] { return time_play(context.preset(name), context.device); }});
    if (load_scene(name).settings.solver == SolverKind::pd_cloth) add_cloth_claims(list, context, name);
  }
  return list;
}

double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double rms_distance(const std::vector<glm::dvec3>& a, const std::vector<glm::dvec3>& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += glm::dot(a[i] - b[i], a[i] - b[i]);
  return std::sqrt(sum / static_cast<double>(a.size()));
}

ElementCounts count_elements(const Model& model) {
  ElementCounts counts;
  for (const Body& body : model.bodies) {
    counts.tets += static_cast<double>(body.mesh.tets.size());
    if (body.is_cloth()) counts.cloth_triangles += static_cast<double>(body.mesh.triangles.size());
    if (body.is_soft()) counts.soft_vertices += static_cast<double>(body.mesh.positions.size());
  }
  return counts;
}

}  // namespace pliant
