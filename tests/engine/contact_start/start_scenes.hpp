#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/mesh/bounds.hpp"
#include "engine/mesh/place.hpp"
#include "engine/mesh/tet_mesh.hpp"
#include "engine/start/parted_positions.hpp"
#include "tests/support/intersection_oracle.hpp"

namespace pliant::test {

inline BodyDescription box(std::string name, glm::dvec3 position, int cells = 4,
                           glm::dvec3 size = glm::dvec3(1)) {
  BodyDescription body;
  body.name = std::move(name);
  body.shape = BoxShape{.size = size, .cells = glm::ivec3(cells)};
  body.position = position;
  return body;
}

/// One metre across.
inline BodyDescription ball(std::string name, glm::dvec3 position, int tets = 500) {
  BodyDescription body = box(std::move(name), position);
  body.shape = SphereShape{};
  body.tets = tets;
  return body;
}

inline BodyDescription collider(BodyDescription body) {
  body.kind = BodyKind::collider;
  return body;
}

inline BodyDescription turned(BodyDescription body, glm::dvec3 rotate) {
  body.rotate = rotate;
  return body;
}

inline Model model_of(std::vector<BodyDescription> bodies, std::optional<double> ground = std::nullopt) {
  SceneDescription scene;
  scene.bodies = std::move(bodies);
  scene.ground_height = ground;
  return build_model(std::move(scene));
}

/// A change of the whole scene, which must not change whether it is parted or refused.
struct Frame {
  double scale = 1;
  glm::dvec3 rotate{0};
  glm::dvec3 position{0};
};

/// The ground cannot tilt, so a scene that has one turns about y alone.
inline Model in_frame(Model model, Frame frame) {
  if (auto& ground = model.description.ground_height) {
    *ground = *ground * frame.scale + frame.position.y;
    frame.rotate.x = frame.rotate.z = 0;
  }
  for (Body& body : model.bodies) place(body.mesh, glm::dvec3(frame.scale), frame.rotate, frame.position);
  return model;
}

class InEveryFrame : public testing::TestWithParam<Frame> {
 protected:
  static Model framed(Model model) { return in_frame(std::move(model), GetParam()); }
};

inline auto every_frame() {
  return testing::Values(Frame{}, Frame{.rotate = {31, -47, 12}}, Frame{.scale = 1e-3}, Frame{.scale = 1e2},
                         Frame{.scale = 1e-3, .rotate = {-80, 25, 63}, .position = {100, -100, 100}},
                         Frame{.scale = 1e2, .rotate = {5, 140, -9}, .position = {-100, 100, 100}});
}

/// What is wrong with the parted positions, if anything. No vertex may move more than `most_gaps`.
inline std::optional<std::string> parting_fault(const Model& model, double most_gaps = 2) {
  const std::vector<glm::dvec3> parted = parted_positions(model);
  for (const Body& body : model.bodies) {
    const BodyMesh& mesh = body.mesh;
    const auto own = std::span(parted).subspan(body.first_vertex, mesh.positions.size());
    std::vector<double> allowed(own.size());
    const double most = body.is_soft() ? most_gaps * parting_gap(body) : 0;
    for (const glm::ivec3& face : mesh.triangles) allowed[face.x] = allowed[face.y] = allowed[face.z] = most;
    for (std::size_t vertex = 0; vertex < own.size(); ++vertex) {
      if (!(glm::distance(own[vertex], mesh.positions[vertex]) <= allowed[vertex]))
        return "a vertex moved too far";
    }
    for (const glm::ivec4& tet : mesh.tets) {
      if (!(signed_volume(corners_of(own, tet)) > 0)) return "a tet is inverted";
    }
  }
  return find_intersection(model, parted);
}

}  // namespace pliant::test
