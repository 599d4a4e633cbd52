#include "engine/scene/model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/vector_relational.hpp>
#include <iterator>
#include <numeric>
#include <utility>

#include "engine/error.hpp"
#include "engine/geometry/overlap_error.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/compact.hpp"
#include "engine/mesh/place.hpp"
#include "engine/mesh/tet_mesh.hpp"
#include "engine/mesh/warps.hpp"
#include "engine/scene/body_error.hpp"
#include "engine/scene/body_mass.hpp"
#include "engine/scene/build_binding.hpp"
#include "engine/scene/build_seam.hpp"
#include "engine/scene/dress.hpp"
#include "engine/scene/scene_limits.hpp"
#include "engine/scene/shape_mesh.hpp"
#include "engine/scene/skinning.hpp"

namespace pliant {
namespace {

OutputSurface boundary_output(const BodyMesh& mesh) {
  OutputSurface output;
  output.vertices.resize(mesh.positions.size());
  std::iota(output.vertices.begin(), output.vertices.end(), 0);
  std::vector<glm::ivec3> triangles = mesh.triangles;
  drop_unused_vertices(output.vertices, triangles);
  output.face_sizes.assign(triangles.size(), 3);
  for (const glm::ivec3& triangle : triangles) {
    for (int corner = 0; corner < 3; ++corner) output.corners.push_back({.vertex = triangle[corner]});
  }
  return output;
}

std::vector<float> find_stiffening(const BodyMesh& mesh, const BodyDescription& description) {
  const double share = mesh.embedded.share;
  if (description.stiffnesses.empty() && share == 1) return {};
  std::vector stiffening(mesh.tets.size(), static_cast<float>(share));
  int number = 0;
  for (const auto& [region, young] : description.stiffnesses) {
    ++number;
    bool used = false;
    for (std::size_t tet = 0; tet < mesh.tets.size(); ++tet) {
      if (!region.holds(centroid(corners_of(mesh.positions, mesh.tets[tet])), 0)) continue;
      stiffening[tet] = static_cast<float>(share * young / description.material.young);
      used = true;
    }
    if (used) continue;
    throw InputError(fmt::format(
        "the region of stiffness {} holds no tet's centre; move or widen it, in world space", number));
  }
  return stiffening;
}

/// Null if it has no body of that mesh.
const Body* find_loan(const Model& lender, const BodyDescription& wanted, double detail) {
  const std::vector<BodyDescription>& bodies = lender.description.bodies;
  const auto found = std::ranges::find_if(bodies, [&](const BodyDescription& body) {
    return body.kind == wanted.kind && body.shape == wanted.shape && body.tets == wanted.tets;
  });
  if (found == bodies.end() || lender.description.detail != detail) return nullptr;
  return &lender.bodies[found - bodies.begin()];
}

BodyMesh unplaced_mesh(const BodyDescription& body, double detail, const Body* loan,
                       const Progress& progress) {
  if (loan) {
    BodyMesh mesh = loan->mesh;
    mesh.positions = loan->unplaced;
    return mesh;
  }
  if (body.kind == BodyKind::solid) return solid_mesh(body.shape, body.tets, detail, progress);
  if (body.kind == BodyKind::cloth) return cloth_mesh(body.shape, body.tets, detail);
  return collider_mesh(body.shape, body.tets, detail);
}

/// The tets round a surface jut out a little. A surface that stands on the ground must not be refused for
/// that. Returns the lift, m.
double lift_onto_ground(BodyMesh& mesh, double ground) {
  if (mesh.embedded.points.empty()) return 0;
  const Bounds bounds = bounds_of(mesh.positions);
  const double slack = 1e-4 * bounds.diagonal();
  if (bounds.min.y >= ground || bounds_of(output_positions(mesh, mesh.positions)).min.y < ground - slack)
    return 0;
  for (glm::dvec3& point : mesh.positions) point.y += ground - bounds.min.y;
  return ground - bounds.min.y;
}

Body build_body(BodyDescription description, const SceneDescription& scene, const Model* lender,
                const Progress& progress) try {
  progress.reach(0);
  const double detail = scene.detail;
  Body body;
  const Body* loan = lender ? find_loan(*lender, description, detail) : nullptr;
  body.mesh = unplaced_mesh(description, detail, loan, progress);
  body.unplaced = body.mesh.positions;
  if (description.kind == BodyKind::cloth) body.warps = find_warps(body.mesh);
  place(body.mesh, description.scale, description.rotate, description.position);
  const glm::dmat3 rotation = rotation_matrix(description.rotate);
  for (glm::dvec3& warp : body.warps) warp = glm::normalize(rotation * (description.scale * warp));
  if (body.mesh.output.vertices.empty()) body.mesh.output = boundary_output(body.mesh);
  body.mass = checked_mass(body.mesh, description);
  body.stiffening = find_stiffening(body.mesh, description);
  if (scene.ground_height) body.lift = lift_onto_ground(body.mesh, *scene.ground_height);
  description.position.y += body.lift;
  attach_rig(body, description, loan);
  return body;
} catch (const InputError& error) {
  throw body_error(description, error);
}

Handle build_handle(const Model& model, int body, const HandleDescription& description) {
  const std::vector<glm::dvec3>& positions = model.bodies[body].mesh.positions;
  const Bounds extent = bounds_of(positions);
  const Region region = description.region.value_or(Region{extent.min, extent.max});
  const double slack = region_slack * extent.diagonal();

  Handle handle{body, description, {}, {}};
  Bounds held;
  for (int vertex = 0; vertex < std::ssize(positions); ++vertex) {
    const glm::dvec3& point = positions[vertex];
    if (!region.holds(point, slack)) continue;
    handle.vertices.push_back(vertex);
    held.include(point);
  }
  if (handle.vertices.empty()) {
    throw InputError(
        fmt::format("handle '{}' holds no vertex of body '{}', which spans {} to {}; "
                    "move or widen its region, which is in world space",
                    description.name, model.description.bodies[body].name, place_text(extent.min),
                    place_text(extent.max)));
  }
  handle.pivot = description.pivot.value_or(held.centre());
  return handle;
}

void check_no_conflict(const Model& model, const Handle& handle) {
  for (const Handle& other : model.handles) {
    if (other.body != handle.body || !glm::any(other.description.axes && handle.description.axes)) continue;
    const auto shared = std::ranges::find_if(
        handle.vertices, [&](int vertex) { return std::ranges::binary_search(other.vertices, vertex); });
    if (shared == handle.vertices.end()) continue;
    const glm::dvec3& point = model.bodies[handle.body].mesh.positions[*shared];
    throw InputError(
        fmt::format("handles '{}' and '{}' hold the vertex at {} of body '{}' on the same axis; "
                    "part their regions or give them different axes",
                    other.description.name, handle.description.name, place_text(point),
                    model.description.bodies[handle.body].name));
  }
}

void add_handles(Model& model, int body) {
  for (const HandleDescription& description : model.description.bodies[body].handles) {
    Handle handle = build_handle(model, body, description);
    check_no_conflict(model, handle);
    model.handles.push_back(std::move(handle));
  }
}

}  // namespace

bool can_lend_all(const Model& lender, const SceneDescription& description) {
  return std::ranges::all_of(description.bodies, [&](const BodyDescription& body) {
    return find_loan(lender, body, description.detail) != nullptr;
  });
}

Model build_model(SceneDescription description, const Model* lender, const Progress& progress) {
  check_scene_size(description);
  Model model;
  model.description = std::move(description);
  for (const BodyDescription& body_description : model.description.bodies) {
    const int index = static_cast<int>(model.bodies.size());
    const Progress part =
        progress.part("Meshing " + body_description.name, index, std::ssize(model.description.bodies));
    Body& body = model.bodies.emplace_back(build_body(body_description, model.description, lender, part));

    body.first_vertex = model.vertex_count;
    model.vertex_count += static_cast<int>(body.mesh.positions.size());
    if (body_description.wearer.empty())
      add_handles(model, index);  // So a fault shows before more is meshed.
  }
  for (int body = 0; body < std::ssize(model.bodies); ++body) {
    if (model.description.bodies[body].wearer.empty()) continue;
    dress(model, body, lender);
    add_handles(model, body);
  }
  std::ranges::stable_sort(model.handles, {}, &Handle::body);
  for (int body = 0; body < std::ssize(model.bodies); ++body) {
    for (const BindingDescription& binding : model.description.bodies[body].bindings)
      model.bindings.push_back(build_binding(model, body, binding));
    for (const SeamDescription& seam : model.description.bodies[body].seams)
      model.bindings.push_back(build_seam(model, body, seam));
  }
  return model;
}

std::vector<glm::dvec3> Model::positions() const {
  std::vector<glm::dvec3> all;
  all.reserve(vertex_count);
  for (const Body& body : bodies)
    all.insert(all.end(), body.mesh.positions.begin(), body.mesh.positions.end());
  return all;
}

std::vector<std::string> Model::notes() const {
  std::vector<std::string> sentences = description.notes;
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    std::vector<std::string> own = bodies[body].mesh.notes;
    if (const double lift = bodies[body].lift; lift > 0)
      own.push_back(fmt::format("lifted it by {:.2g} m, for those tets to clear the ground", lift));
    if (const double most = bodies[body].let_out; most > 0)
      own.push_back(fmt::format("let it out by up to {:.2g} m, to fit its wearer", most));
    if (!own.empty())
      sentences.push_back(fmt::format("body '{}': {}", description.bodies[body].name, fmt::join(own, "; ")));
  }
  return sentences;
}

int Model::body_called(const std::string& name) const {
  const std::vector<BodyDescription>& all = description.bodies;
  return static_cast<int>(std::ranges::find(all, name, &BodyDescription::name) - all.begin());
}

}  // namespace pliant
