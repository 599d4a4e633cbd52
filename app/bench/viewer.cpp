// What the window adds to a step, measured through EGL with no display.
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "app/bench/benchmark.hpp"
#include "app/render/headless_context.hpp"
#include "app/render/renderer.hpp"
#include "engine/quantile.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/solver/vertices.hpp"

namespace pliant {
namespace {

using SharedModel = std::shared_ptr<const Model>;

double count_triangles(const Model& model) {
  double count = 0;
  for (const Body& body : model.bodies) count += static_cast<double>(body.mesh.triangles.size());
  return count;
}

/// The preset for which `size` of its shipped model is greatest.
std::string greatest(const BenchContext& context, const std::function<double(const Model&)>& size) {
  std::vector<std::pair<double, std::string>> sizes;
  for (const Preset& preset : presets()) sizes.emplace_back(size(*context.preset(preset.name)), preset.name);
  return std::ranges::max(sizes).second;
}

View view_of(const Model& model) {
  View view;
  view.size = {1280, 720};
  view.ground_height = model.description.ground_height;
  view.camera.set_viewport({view.size});
  view.camera.face(model);
  return view;
}

/// Every ray is aimed at a vertex, so none has it easy. The first pick in a frame meets cold caches.
Figures time_picking(const SharedModel& model, Device& device) {
  constexpr int rays = 300;
  SceneGeometry geometry(std::make_shared<const PreparedScene>(model), device);
  std::vector<Float4> rest;
  for (const glm::vec3 point : model->positions()) rest.push_back({point.x, point.y, point.z, 0});
  const Buffer<Float4> positions(device.memory(), rest);
  device.memory().wait();
  const glm::dvec3 eye = view_of(*model).camera.eye();
  std::vector<double> uploads;
  std::vector<double> first;
  std::vector<double> later;
  for (int i = 0; i < rays; ++i) {
    const Float4& aim = rest[i * rest.size() / rays];
    const auto pick = [&] { static_cast<void>(geometry.pick({eye, to_dvec3(aim) - eye}, {})); };
    uploads.push_back(1e3 * milliseconds_of([&] { geometry.set_positions(positions); }));
    first.push_back(1e3 * milliseconds_of(pick));
    later.push_back(1e3 * milliseconds_of(pick));
  }
  return {{"triangles", count_triangles(*model), "in " + model->description.name},
          {"taking a frame", quantile(uploads, 0.5), "µs"},
          {"in a new frame", quantile(first, 0.5), "µs"},
          {"99th percentile", quantile(first, 0.99), "µs"},
          {"in the same frame", quantile(later, 0.5), "µs"}};
}

/// Medians over the first frames, most of which are cheap steps without contact. Each is drawn, as it is in
/// the window, so the hand-over meets cold caches and a buffer that has been used.
Figures time_hand_over(const SharedModel& model, const std::shared_ptr<Device>& device) {
  constexpr int frames = 40;
  Simulation simulation(model, device);
  SceneGeometry geometry(std::make_shared<const PreparedScene>(model), *device);
  Buffer<Float4> positions(device->memory(), model->vertex_count);
  Renderer renderer;
  const View view = view_of(*model);
  std::vector<double> steps;
  std::vector<double> hand_overs;
  std::vector<double> draws;
  for (int frame = 0; frame < frames; ++frame) {
    steps.push_back(simulation.step().ms);
    hand_overs.push_back(milliseconds_of([&] {
      simulation.export_positions(positions);
      geometry.set_positions(positions);
      glFinish();
    }));
    draws.push_back(milliseconds_of([&] {
      renderer.draw(geometry, view);
      glFinish();
    }));
  }
  return {{"vertices", static_cast<double>(model->vertex_count), "in " + model->description.name},
          {"step", quantile(steps, 0.5), "ms"},
          {"hand-over", 1e3 * quantile(hand_overs, 0.5), "µs"},
          {"share of a step", 100 * quantile(hand_overs, 0.5) / quantile(steps, 0.5), "%"},
          {"drawing at 720p", quantile(draws, 0.5), "ms"}};
}

}  // namespace

void add_viewer_benchmarks(std::vector<Benchmark>& list, const BenchContext& context) {
  const auto add = [&](const std::string& name, const std::function<Figures()>& measure) {
    list.push_back({"viewer/" + name, true, [measure]() -> Figures {
                      std::optional<HeadlessContext> gl;
                      try {
                        gl.emplace();
                      } catch (const std::runtime_error& error) {
                        fmt::print(stderr, "  skipped: {}\n", error.what());
                        return {};
                      }
                      return measure();
                    }});
  };
  add("pick-largest",
      [&] { return time_picking(context.preset(greatest(context, count_triangles)), *context.device); });
  add("pick-largest-at-detail-1", [&] {
    const auto at_detail_1 = [](const Model& model) {
      return count_triangles(model) / (model.description.detail * model.description.detail);
    };
    return time_picking(context.preset(greatest(context, at_detail_1), {"detail=1"}), *context.device);
  });
  add("hand-over-drag", [&] { return time_hand_over(context.preset("drag"), context.device); });
  add("hand-over-largest", [&] {
    const auto vertices = [](const Model& model) { return model.vertex_count; };
    return time_hand_over(context.preset(greatest(context, vertices)), context.device);
  });
}

}  // namespace pliant
