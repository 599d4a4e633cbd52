#include "engine/scene/scene_limits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.hpp"
#include "engine/mesh/tet_mesh.hpp"
#include "engine/scene/shape_mesh.hpp"

namespace pliant {
namespace {

/// Detection keeps a bit for every pair of bodies.
constexpr int most_bodies = 4096;
/// They take over 20 GB.
constexpr int most_elements = 50'000'000;

}  // namespace

void check_scene_size(const SceneDescription& scene) {
  if (scene.bodies.size() > most_bodies) {
    throw InputError(fmt::format("the scene has {} bodies, and the most is {}; join or remove some",
                                 scene.bodies.size(), most_bodies));
  }
  double elements = 0;
  for (const BodyDescription& body : scene.bodies) {
    // One that is too large by itself is refused by name, when its turn comes.
    elements += std::min<double>(
        expected_elements(body.shape, body.tets, scene.detail, body.kind == BodyKind::collider), max_tets);
  }
  if (elements > most_elements) {
    throw InputError(fmt::format(
        "the scene would have over {} tets and triangles, which is the limit; lower cells, tets or detail",
        most_elements));
  }
}

}  // namespace pliant
