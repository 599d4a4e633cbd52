#include "app/bench/blender.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "engine/mesh/fill/limited_process.hpp"
#include "engine/mesh/fill/temporary_directory.hpp"
#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

using nlohmann::json;

const ProcessLimits blender_limits{std::chrono::minutes(30), std::size_t{64} << 30};

constexpr const char* script = R"(
import bpy, json, math, time

job = json.load(open("job.json"))
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.gravity = job["gravity"]
scene.frame_end = job["frames"] + 1

def add(mesh, modifier):
    data = bpy.data.meshes.new("body")
    data.from_pydata(mesh["points"], [], mesh["faces"])
    body = bpy.data.objects.new("body", data)
    scene.collection.objects.link(body)
    return body, body.modifiers.new("physics", modifier)

for mesh in job["colliders"]:
    add(mesh, "COLLISION")[0].collision.thickness_outer = job["thickness"]

body, cloth = add(job["cloth"], "CLOTH")
with bpy.context.temp_override(cloth=cloth):
    bpy.utils.execfile(bpy.utils.preset_find("Cotton", "cloth"))
# At any frame rate, Blender's cloth falls in a frame as far as it should in the root of a millisecond.
cloth.settings.time_scale = 1 / job["frame_rate"] / math.sqrt(0.001)
cloth.collision_settings.use_self_collision = True
cloth.collision_settings.distance_min = job["thickness"]
cloth.collision_settings.self_distance_min = job["thickness"]
cloth.point_cache.frame_end = scene.frame_end

scene.frame_set(1)
seconds, frames = 0, []
for frame in range(2, scene.frame_end + 1):
    start = time.perf_counter()
    scene.frame_set(frame)
    seconds += time.perf_counter() - start
    vertices = body.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
    frames.append([list(vertex.co) for vertex in vertices])
with open("result.json", "w") as result:
    json.dump({"seconds": seconds, "frames": frames}, result)
)";

template <class Vector>
json triples(const std::vector<Vector>& vectors) {
  json list = json::array();
  for (const Vector& v : vectors) list.push_back({v.x, v.y, v.z});
  return list;
}

json describe(const BodyMesh& mesh) {
  return {{"points", triples(mesh.positions)}, {"faces", triples(mesh.triangles)}};
}

json describe(const Model& model, int frames) {
  const BodyMesh& cloth = draped_cloth(model).mesh;
  json colliders = json::array();
  for (const Body& body : model.bodies) {
    if (!body.is_soft()) colliders.push_back(describe(body.mesh));
  }
  if (const auto y = model.description.ground_height) {
    constexpr double far = 100;
    BodyMesh ground;
    ground.positions = {{-far, *y, -far}, {0, *y, far}, {far, *y, -far}};
    ground.triangles = {{0, 1, 2}};
    colliders.push_back(describe(ground));
  }
  const Settings& settings = model.description.settings;
  return {{"cloth", describe(cloth)},
          {"colliders", colliders},
          // Blender's own 15 mm would make neighbours in a fine mesh collide, which slows and crumples it.
          {"thickness", mean_surface_edge(cloth) / 5},
          {"gravity", {settings.gravity.x, settings.gravity.y, settings.gravity.z}},
          {"frame_rate", blender_frame_rate},
          {"frames", frames}};
}

BlenderResult read_result(const std::filesystem::path& path) {
  const json written = json::parse(std::ifstream(path));
  BlenderResult result{{}, 1000 * written.at("seconds").get<double>()};
  for (const json& frame : written.at("frames")) {
    std::vector<glm::dvec3>& positions = result.frames.emplace_back();
    for (const std::array<double, 3> point : frame) positions.emplace_back(point[0], point[1], point[2]);
  }
  return result;
}

}  // namespace

const Body& draped_cloth(const Model& model) {
  const auto cloth = std::ranges::find_if(model.bodies, &Body::is_cloth);
  if (cloth == model.bodies.end() || std::ranges::count_if(model.bodies, &Body::is_soft) > 1 ||
      !model.handles.empty()) {
    throw std::runtime_error("Blender is given only a scene of one cloth and any colliders, without handles");
  }
  return *cloth;
}

std::optional<BlenderResult> drape_with_blender(const Model& model, int frames, int threads) {
  const TemporaryDirectory directory("blender");
  if (!(std::ofstream(directory.path() / "job.json") << describe(model, frames) << std::flush)) {
    throw std::runtime_error("cannot write in " + directory.path().string());
  }
  const std::string count = std::to_string(threads);
  const ProcessOutcome outcome = run_limited("blender",
                                             {"--background", "--factory-startup", "--threads", count,
                                              "--python-exit-code", "1", "--python-expr", script},
                                             directory.path(), blender_limits, {{"OMP_NUM_THREADS", count}});
  if (outcome == ProcessOutcome::not_installed) return std::nullopt;
  if (outcome == ProcessOutcome::timed_out) {
    throw std::runtime_error(fmt::format("Blender did not finish in {} s", blender_limits.time.count()));
  }
  if (outcome == ProcessOutcome::failed)
    throw std::runtime_error("Blender failed; the benchmark is written for its version 3.4");
  return read_result(directory.path() / "result.json");
}

}  // namespace pliant
