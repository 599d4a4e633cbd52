#include "engine/self_check.hpp"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <stdexcept>

#include "engine/scene/load_scene.hpp"
#include "engine/simulation.hpp"

namespace pliant {
namespace {

struct CheckScene {
  std::string_view name;
  std::string_view text;
  bool grabbed = false;  ///< Whether the mouse pulls the first body.
};

// Short and tightly converged, so that rounding has no time to grow.
constexpr auto scenes = std::to_array<CheckScene>({
    {"materials", R"(
frames = 3
tolerance = 1e-4
iterations = 300
[[body]]
box = { size = [1, 0.2, 0.2], cells = [20, 3, 3] }
damping = 0.01
material = { model = "corotated", young = 1e6 }
handle = [{ region = { min = [-1, -1, -1], max = [-0.49, 1, 1] }, keys = [{ time = 1, turn = [360, 0, 0] }] }]
[[body]]
box = { cells = [2, 2, 2] }
position = [0, 0, 2]
material = { model = "arap" }
handle = [{ region = { min = [-1, 0.4, 1], max = [1, 1, 3] }, axes = "y", keys = [{ time = 1, move = [0, 2, 0] }] }]
[[body]]
box = { cells = [2, 2, 2] }
position = [0, 0, 4]
material = { model = "smith-neo-hookean" }
handle = [{ region = { min = [-1, 0.4, 3], max = [1, 1, 5] }, keys = [{ time = 1, move = [2, 0, 0] }] }]
)",
     true},
    {"contact", R"(
frames = 5
tolerance = 1e-4
iterations = 300
ground = {}
[[body]]
box = { size = [1, 0.5, 1], cells = [3, 2, 3] }
position = [0, 0.26, 0]
velocity = [0.3, 0, 0]
material = { model = "neo-hookean" }
[[body]]
box = { size = [0.5, 0.5, 0.5], cells = [2, 2, 2] }
rotate = [0, 25, 0]
position = [0.05, 0.79, 0]
velocity = [0, -1, 0]
[[body]]
kind = "collider"
box = { size = [0.2, 2, 2], cells = [1, 1, 1] }
position = [0.62, 0, 0]
handle = [{ keys = [{ time = 1, move = [-0.5, 0, 0] }] }]
)"},
    {"published", R"(
frames = 3
tolerance = 1e-4
iterations = 200
coarse = false
capped_steps = true
ground = {}
[[body]]
box = { cells = [2, 2, 2] }
position = [0, 0.52, 0]
velocity = [0, -1, 0]
)"},
    {"safety", R"(
frames = 2
iterations = 1
ground = {}
[[body]]
box = { size = [0.1, 0.1, 0.1], cells = [1, 1, 1] }
position = [0, 0.3, 0]
velocity = [0, -50, 0]
[[body]]
box = { cells = [1, 1, 1] }
position = [2, 0.6, 0]
handle = [{ keys = [{ time = 0.02, move = [0, -1, 0] }] }]
)"},
    {"equilibrium", R"(
solver = "pbng"
frames = 2
tolerance = 1e-4
iterations = 400
ground = {}
[[body]]
name = "base"
box = { size = [1, 0.5, 1], cells = [3, 2, 3] }
position = [0, 0.25, 0]
material = { model = "corotated" }
stiffness = [{ young = 1e6, region = { min = [0, 0, -1], max = [1, 1, 1] } }]
handle = [{ region = { min = [-1, -1, -1], max = [-0.49, 1, 1] } }]
[[body]]
name = "press"
box = { size = [0.5, 0.5, 0.5], cells = [2, 2, 2] }
position = [0.05, 0.74, 0.03]
material = { model = "neo-hookean" }
binding = [{ to = "bone" }]
[[body]]
box = { size = [0.3, 0.3, 0.3], cells = [1, 1, 1] }
position = [0.45, 0.9, 0.03]
binding = [{ to = "press" }]
[[body]]
name = "bone"
kind = "collider"
box = { size = [0.6, 0.1, 0.6], cells = [1, 1, 1] }
position = [-0.05, 1.04, 0]
handle = [{ keys = [{ time = 0.02, move = [0, -0.02, 0] }] }]
[contact]
friction = 0
)"},
    {"sweeps", R"(
solver = "pbng"
quasistatic = false
coarse = false
acceleration = "chebyshev"
frames = 3
tolerance = 1e-4
iterations = 200
ground = {}
[[body]]
box = { size = [1, 0.5, 1], cells = [2, 1, 2] }
position = [0, 0.26, 0]
velocity = [0.2, -1, 0]
damping = 0.01
material = { model = "smith-neo-hookean" }
[[body]]
box = { size = [0.4, 0.4, 0.4], cells = [1, 1, 1] }
position = [0.03, 0.72, 0.1]
velocity = [0, -2, 0]
material = { model = "arap" }
)"},
    {"cloth", R"(
frames = 3
tolerance = 1e-4
iterations = 1000
residual_forwarding = 0.5
air = { wind = [3, 1, 0] }
[[body]]
name = "upper"
sheet = { cells = [5, 5] }
damping = 0.01
pressure = 1
material = { warp = 60, weft = 40, shear = 20, bend = 1e-2, strain_limit = 0.06 }
handle = [{ region = { min = [-1, -1, -1], max = [-0.49, 1, 1] }, keys = [{ time = 1, move = [-1, 0, 0] }] }]
[[body]]
sheet = { size = [0.4, 1], cells = [2, 3] }
position = [0.72, 0, 0]
material = { stretch = 50, bend = 1e-2 }
[[body.seam]]
to = "upper"
region = { min = [0, -1, -1], max = [0.53, 1, 1] }
to_region = { min = [0.49, -1, -1], max = [1, 1, 1] }
[[body]]
box = { size = [0.3, 0.3, 0.3], cells = [1, 1, 1] }
position = [0.03, 0.16, 0.02]
velocity = [0, -0.5, 0]
material = { young = 1e4, density = 10 }
)",
     true},
    {"local-global", R"(
frames = 3
tolerance = 1e-4
iterations = 60
local_global = true
fused_sweeps = 2
warm_start = true
ground = {}
[[body]]
sheet = { cells = [4, 4] }
rotate = [0, 0, 2]
position = [0, 0.025, 0]
velocity = [0.2, -0.5, 0]
material = { stretch = 20, bend = 1e-3 }
)"},
});

struct Outcome {
  std::vector<glm::dvec3> motion, forces;
};

Outcome run(const CheckScene& scene, const std::shared_ptr<Device>& device) {
  const auto model = std::make_shared<const Model>(build_model(parse_scene(scene.text, scene.name)));
  Simulation simulation(model, device);
  const std::vector<glm::dvec3> start = simulation.positions();
  if (scene.grabbed) {
    const glm::dvec3 point = model->bodies.front().mesh.positions.back();
    simulation.apply(Grab{0, point, 0.2});
    simulation.apply(MoveGrab{point + glm::dvec3(0, 0.1, 0)});
  }
  StepReport report;
  for (int frame = 0; frame < model->description.frames; ++frame) report = simulation.step();

  Outcome outcome{simulation.positions(), {}};
  for (std::size_t vertex = 0; vertex < start.size(); ++vertex) outcome.motion[vertex] -= start[vertex];
  if (!report.converged) return outcome;  // Its forces mean little.
  outcome.forces = report.contact_forces;
  outcome.forces.push_back(report.ground_force);
  for (const HandleReport& handle : report.handles) outcome.forces.push_back(handle.force);
  return outcome;
}

/// NaN if any value is.
double relative_difference(const std::vector<glm::dvec3>& values, const std::vector<glm::dvec3>& reference) {
  if (values.size() != reference.size()) return 1;
  double difference = 0;
  double scale = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double distance = glm::distance(values[i], reference[i]);
    if (std::isnan(distance)) return distance;
    difference = std::max(difference, distance);
    scale = std::max(scale, glm::length(reference[i]));
  }
  return difference == 0 ? 0 : difference / scale;
}

}  // namespace

std::vector<std::string> self_check_scenes() {
  std::vector<std::string> names;
  for (const CheckScene& scene : scenes) names.emplace_back(scene.name);
  return names;
}

Comparison compare_devices(const std::string& scene, const std::shared_ptr<Device>& tested,
                           const std::shared_ptr<Device>& reference) {
  const auto* found = std::ranges::find(scenes, scene, &CheckScene::name);
  if (found == scenes.end()) throw std::out_of_range("no self-check is called " + scene);
  const Outcome first = run(*found, tested);
  const Outcome second = run(*found, tested);
  const Outcome expected = run(*found, reference);
  return {scene, relative_difference(first.motion, expected.motion),
          relative_difference(first.forces, expected.forces),
          first.motion == second.motion && first.forces == second.forces};
}

}  // namespace pliant
