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

/// A sheet that bounces in its own plane. Its local step is all but exact, so what counts is the global
/// solve.
constexpr std::string_view hanging_scene = R"(
time_step = 0.02
frames = 12
gravity = [9.81, 0, 0]
contact.enabled = false
[[body]]
name = "sheet"
sheet = { size = [1.2, 0.8], cells = [45, 30] }
material = { stretch = 100 }
[[body.handle]]
region = { min = [-1, -1, -1], max = [-0.599, 1, 1] }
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

/// The cloth paper's claims on one scene, with its iteration and with ours. `build` takes that override.
template <class Build>
void add_cloth_claims(std::vector<Benchmark>& list, const BenchContext& context, const std::string& scene,
                      const Build& build) {
  const bool by_default = scene == "drape" || scene == "hanging";
  for (const auto& [suffix, choice] :
       {std::pair{"/local-global", "local_global=true"}, {"/conjugate", "local_global=false"}}) {
    const auto model = [build, iteration = choice] { return build(iteration); };
    list.push_back({"subspace/" + scene + suffix, by_default,
                    [&context, model] { return compare_coarse(model(), context.device); }});
    if (scene == "hanging") continue;  // It converges within any budget, and leaves nothing to forward.
    list.push_back({"forwarding/" + scene + suffix, by_default,
                    [&context, model] { return compare_forwarding(model(), context.device); }});
  }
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
  std::vector<Benchmark> list = {
      {"lanes/drag", true, [=] { return compare_lanes(full("drag")); }},
      {"threads/drag", true, [=] { return compare_threads(full("drag")); }},
      {"lanes/stretch-box", true, [=] { return compare_lanes(full("stretch-box")); }},
      {"threads/stretch-box", true, [=] { return compare_threads(full("stretch-box")); }},
      {"calculix/cantilever", true,
       [&] {
         return compare_calculix([&] {
           return context.preset("cantilever", {"body.beam.handle.clamp.keys=[]", "contact.enabled=false"});
         });
       }},
      {"scaling/stretch-box", false,
       [&] {
         return measure_scaling(
             [&](double detail) {
               return context.preset("stretch-box",
                                     {"detail=" + std::to_string(detail), "iterations=40", "tolerance=0"});
             },
             context.device);
       }},
  };
  for (const std::string name : {"drag", "letters-8", "drape"}) {
    list.push_back({"memory/" + name, true, [=] { return measure_memory([&] { return full(name); }); }});
  }
  for (const std::string young : {"1e6", "1e8"}) {
    list.push_back({"coarse/bar-" + young, true, [&context, young] {
                      return compare_coarse(parsed(context, bar_scene, "body.bar.material.young=" + young),
                                            context.device);
                    }});
  }
  list.push_back(
      {"blender/drape", true, [&] { return compare_blender(context.preset("drape"), context.device); }});
  add_cloth_claims(list, context, "hanging",
                   [&](const char* own) { return parsed(context, hanging_scene, own); });
  list.push_back({"coarse/presets", on_gpu, [&] { return compare_coarse_on_presets(context); }});
  for (const Preset& preset : presets()) {
    const std::string name = preset.name;
    list.push_back({"shipped/" + name, true,
                    [&context, name] { return time_steps(context.preset(name), context.device); }});
    list.push_back(
        {"paper/" + name, on_gpu, [&context, full, name] { return time_steps(full(name), context.device); }});
    if (load_scene(name).settings.solver == SolverKind::pd_cloth) {
      add_cloth_claims(list, context, name,
                       [&context, name](const char* own) { return context.preset(name, {own}); });
    }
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
