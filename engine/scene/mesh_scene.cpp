#include "engine/scene/mesh_scene.hpp"

#include <fmt/core.h>

#include <cmath>

#include "engine/import/read_surface.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/mesh/place.hpp"
#include "engine/rig/character.hpp"
#include "engine/scene/read_scene.hpp"
#include "engine/scene/shape_mesh.hpp"

namespace pliant {
namespace {

// Most mesh files carry no units. Between these sizes (m) its material visibly wobbles, yet stands.
constexpr double min_size = 0.25;
constexpr double max_size = 2.5;
/// Of a file that does. A large size is still doubted: many such files were made in centimetres.
constexpr double min_stated_size = 0.01;

// Firm enough for a figure to keep its shape, and damped enough to come to rest.
constexpr double shape_keeping_young = 5e5;
constexpr double damping = 0.01;

/// Of the body's size.
constexpr double drop_height = 0.2;
constexpr double standing_height = 0.002;  // Of a character, whose bones hold it up.

/// Keeps a plausible size, and brings any other to 1 m, with a note.
void choose_scale(SceneDescription& scene, double size) {
  BodyDescription& body = scene.bodies.front();
  const auto* file = std::get_if<MeshFile>(&body.shape);
  const double least = file && states_its_unit(file->path) ? min_stated_size : min_size;
  if ((size >= least && size <= max_size) || !std::isnormal(size)) return;
  body.scale = glm::dvec3(1 / size);
  scene.notes.push_back(fmt::format(
      "body '{0}': scaled it by {1:.4g}, from {2:.4g} m to 1 m; to keep its size, set body.{0}.scale=1",
      body.name, 1 / size, size));
}

glm::dvec3 position_above(double ground_height, double height, const Bounds& bounds) {
  const double bottom = ground_height + height * bounds.longest_side();
  return {-bounds.centre().x, bottom - bounds.min.y, -bounds.centre().z};
}

}  // namespace

SceneDescription mesh_scene(const std::filesystem::path& path, const std::vector<std::string>& overrides) {
  // A collider's mesh is the surface alone, which costs no filling.
  const Shape file = MeshFile{path};
  BodyMesh surface = collider_mesh(file, {}, 1);
  toml::table only_body{{"mesh", path.filename().string()}, {"damping", damping}};
  if (is_flat(surface)) only_body.insert("kind", "cloth");
  toml::table document{{"ground", toml::table{}}, {"body", toml::array{only_body}}};
  SceneDescription scene = read_scene(document, path, overrides);

  BodyDescription& body = scene.bodies.front();
  const auto given = document["body"][0];
  if (body.shape != file) surface = collider_mesh(body.shape, body.tets, scene.detail);
  if (!given["material"]["young"] && !given["material"]["substance"] && body.kind != BodyKind::cloth)
    body.material.young = shape_keeping_young;
  if (!given["scale"]) choose_scale(scene, bounds_of(surface.positions).longest_side());
  const Character* character = surface.output.character.get();
  if (character && !character->rig.clips.empty() && body.kind != BodyKind::cloth && !given["clip"])
    body.clip = ClipDescription{};
  // It stands too near the ground to neglect how far its tets stick out.
  if (body.clip && body.kind == BodyKind::solid)
    surface = solid_mesh(body.shape, body.tets, scene.detail, {});
  place(surface, body.scale, body.rotate, glm::dvec3(0));
  if (!given["position"])
    body.position = position_above(*scene.ground_height, body.clip ? standing_height : drop_height,
                                   bounds_of(surface.positions));
  return scene;
}

}  // namespace pliant
