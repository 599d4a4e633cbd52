#include "engine/play/arrange.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/mesh/bounds.hpp"
#include "engine/scene/read_scene.hpp"
#include "engine/scene/read_shape.hpp"
#include "engine/scene/shape_mesh.hpp"

namespace pliant {
namespace {

/// In which a pin's handle goes from the rest shape to where the pin was, s.
constexpr double pin_travel_time = 1;

// Of the width of a scene's soft bodies.
constexpr double newcomer_size = 0.4;
constexpr double cloth_newcomer_size = 0.9;

/// A new solid's weight squashes it by about this much.
constexpr double strain_at_rest = 0.015;

/// Rounds to two digits, for a file that people will read.
double rounded(double value) { return std::stod(fmt::format("{:.2g}", value)); }

template <class IsTaken>
std::string free_name(const std::string& stem, IsTaken is_taken) {
  std::string name = stem;
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{}-{}", stem, number);
  return name;
}

bool has_handle_called(const SceneDescription& scene, const std::string& name) {
  return std::ranges::any_of(scene.bodies, [&](const BodyDescription& body) {
    return std::ranges::contains(body.handles, name, &HandleDescription::name);
  });
}

bool shares_a_vertex(const BodyDescription& body, std::span<const glm::dvec3> rest, const Region& region) {
  const double slack = region_slack * bounds_of(rest).diagonal();
  return std::ranges::any_of(rest, [&](const glm::dvec3& point) {
    return region.holds(point, slack) &&
           std::ranges::any_of(body.handles, [&](const HandleDescription& handle) {
             return !handle.region || handle.region->holds(point, slack);
           });
  });
}

double suitable_density(const SceneDescription& scene, const Model& model, double size) {
  const auto solid = std::ranges::find(scene.bodies, BodyKind::solid, &BodyDescription::kind);
  if (solid != scene.bodies.end()) return solid->material.density;
  const double heaviest = std::ranges::max_element(model.bodies, {}, &Body::mass)->mass;
  return heaviest > 0 ? rounded(heaviest / std::pow(size, 3)) : MaterialDescription{}.density;
}

}  // namespace

void move_body(SceneDescription& scene, BodyDescription& body, const glm::dvec3& shift) {
  body.position += shift;
  const auto carry = [&](Region& region) { region = {region.min + shift, region.max + shift}; };
  for (HandleDescription& handle : body.handles) {
    if (handle.region) carry(*handle.region);
    if (handle.pivot) *handle.pivot += shift;
  }
  for (BindingDescription& binding : body.bindings) {
    if (binding.region) carry(*binding.region);
  }
  for (StiffnessDescription& stiffness : body.stiffnesses) carry(stiffness.region);
  for (SeamDescription& seam : body.seams) carry(seam.region);
  for (BodyDescription& any : scene.bodies) {
    for (SeamDescription& seam : any.seams) {
      if (seam.to == body.name) carry(seam.to_region);
    }
  }
}

double rise_to_stand(const Model& model, int body) {
  constexpr double clearance = 0.002;  // Of its size. A start that touches makes contact much stiffer.
  const Bounds bounds = bounds_of(model.bodies[body].mesh.positions);
  return model.description.ground_height.value() + clearance * bounds.longest_side() - bounds.min.y;
}

SceneDescription setup_of(const Model& model, const Settings& settings, const Marks& marks) {
  SceneDescription scene = model.description;
  scene.bodies.resize(scene.bodies.size() - marks.balls);
  scene.settings = settings;
  return scene;
}

int add_marks(SceneDescription& scene, const Model& model, const Marks& marks) {
  int left_out = 0;
  for (BodyDescription& body : scene.bodies) {
    const int index = model.body_called(body.name);
    if (index == std::ssize(model.bodies)) continue;
    move_body(scene, body, marks.shifts[index]);
    const std::vector<glm::dvec3>& rest = model.bodies[index].mesh.positions;
    for (const Marks::Pinned& pin : marks.pins) {
      if (pin.body != index) continue;
      Bounds bounds;
      for (const int vertex : pin.vertices) bounds.include(rest[vertex]);
      const Region region{bounds.min, bounds.max};
      if (shares_a_vertex(body, rest, region)) {
        ++left_out;
        continue;
      }
      const std::string name =
          free_name("pin", [&](const std::string& tried) { return has_handle_called(scene, tried); });
      body.handles.push_back({name, region, glm::bvec3(true), {{pin_travel_time, pin.move}}, {}});
    }
  }
  return left_out;
}

void add_newcomer(SceneDescription& scene, const Model& model, std::span<const glm::dvec3> positions,
                  const Shape& shape, BodyKind kind) {
  Bounds soft;
  double top = scene.ground_height.value_or(-std::numeric_limits<double>::infinity());
  for (const Body& body : model.bodies) {
    for (std::size_t vertex = 0; vertex < body.mesh.positions.size(); ++vertex) {
      const glm::dvec3& rest = body.mesh.positions[vertex];
      top = std::max({top, rest.y, positions[body.first_vertex + vertex].y});
      if (body.is_soft()) soft.include(rest);
    }
  }
  if (soft.min.x > soft.max.x) soft = bounds_of(positions);

  BodyDescription body;
  const auto* file = std::get_if<MeshFile>(&shape);
  body.name =
      free_name(file ? name_after(file->path) : std::string(shape_key(shape)), [&](const std::string& name) {
        return std::ranges::contains(scene.bodies, name, &BodyDescription::name);
      });
  body.kind = kind;
  body.shape = shape;
  const Bounds own = bounds_of(collider_mesh(shape, {}, scene.detail).positions);
  const double size = (kind == BodyKind::cloth ? cloth_newcomer_size : newcomer_size) * soft.longest_side();
  const double scale = rounded(size / own.longest_side());
  body.scale = glm::dvec3(scale);
  body.position = soft.centre() - scale * own.centre();
  body.position.y = top + size / 4 - scale * own.min.y;
  if (kind == BodyKind::solid) {
    body.damping = 0.005;
    body.material.density = suitable_density(scene, model, size);
    body.material.young = rounded(body.material.density * 9.81 * size / strain_at_rest);
  }
  admit(scene, std::move(body));
}

void admit(SceneDescription& scene, BodyDescription body) {
  if (body.kind == BodyKind::cloth) {
    scene.settings.solver = SolverKind::pd_cloth;
    scene.settings.quasistatic = false;
  }
  scene.bodies.push_back(std::move(body));
  for (BodyDescription& solid : scene.bodies) {
    if (solid.kind == BodyKind::solid && scene.settings.solver == SolverKind::pd_cloth)
      solid.material.model = MaterialModel::arap;
  }
}

}  // namespace pliant
