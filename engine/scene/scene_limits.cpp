#include "engine/scene/scene_limits.hpp"

#include <fmt/core.h>

#include "engine/error.hpp"
#include "engine/scene/body_error.hpp"
#include "engine/scene/shape_mesh.hpp"

namespace pliant {
namespace {

/// Detection keeps a bit for every pair of bodies.
constexpr int most_bodies = 4096;
/// They take over 20 GB.
constexpr int most_elements = 50'000'000;

double elements_of(const BodyDescription& body, double detail) try {
  return expected_elements(body.shape, body.tets, detail, body.kind == BodyKind::collider);
} catch (const InputError& error) {
  throw body_error(body, error);
}

}  // namespace

void check_body_count(std::size_t bodies) {
  if (bodies <= most_bodies) return;
  throw InputError(
      fmt::format("the scene has {} bodies, and the most is {}; join or remove some", bodies, most_bodies));
}

void check_scene_size(const SceneDescription& scene) {
  check_body_count(scene.bodies.size());
  double elements = 0;
  for (const BodyDescription& body : scene.bodies) elements += elements_of(body, scene.detail);
  if (elements > most_elements) {
    throw InputError(fmt::format(
        "the scene would have over {} tets and triangles, which is the limit; lower cells, tets or detail",
        most_elements));
  }
}

}  // namespace pliant
