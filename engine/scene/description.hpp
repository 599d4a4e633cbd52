#pragma once

#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>
#include <optional>
#include <string>
#include <vector>

#include "engine/material/material_model.hpp"
#include "engine/mesh/shape.hpp"
#include "engine/scene/settings.hpp"

// A scene as plain, validated data. SI units, y up, angles in degrees.
namespace pliant {

struct MaterialDescription {
  MaterialModel model = MaterialModel::stable_neo_hookean;
  double young = 1e5;  ///< Pa
  double poisson = 0.4;
  double density = 1000;  ///< kg/m³

  bool operator==(const MaterialDescription&) const = default;
};

/// Cloth's material. None of it depends on the mesh.
struct FabricDescription {
  double warp = 1000;    ///< N/m: the tension that would double a strip's length along the warp.
  double weft = 1000;    ///< The same across it.
  double shear = 1000;   ///< N/m: twice the shear modulus. At most the lesser of those two, as in a film.
  double bend = 1e-5;    ///< Flexural rigidity, N·m.
  double density = 0.2;  ///< kg/m²
  std::optional<double> strain_limit;  ///< The stretch, less one, near which it stiffens steeply.

  bool operator==(const FabricDescription&) const = default;
};

struct Region {
  glm::dvec3 min{0};
  glm::dvec3 max{0};

  /// Counts points up to `slack` outside.
  [[nodiscard]] bool holds(const glm::dvec3& point, double slack) const {
    return glm::all(glm::greaterThanEqual(point, min - slack)) &&
           glm::all(glm::lessThanEqual(point, max + slack));
  }

  bool operator==(const Region&) const = default;
};

/// Young's modulus for the tets whose centres are in a region.
struct StiffnessDescription {
  Region region;
  double young = 1e5;  ///< Pa

  bool operator==(const StiffnessDescription&) const = default;
};

/// Springs that tie a soft body's vertices to where they start on another body.
struct BindingDescription {
  std::string to;  ///< The other body's name.
  std::optional<Region> region;
  std::optional<double> within;     ///< m from the other body. Empty: half an edge, or any with a region.
  std::optional<double> stiffness;  ///< Of all the springs together, N/m. Empty: firmer than the material.

  bool operator==(const BindingDescription&) const = default;
};

/// Stitches from part of a cloth's border to part of another's, or of its own.
struct SeamDescription {
  std::string to;  ///< The other cloth's name, or its own.
  Region region;
  Region to_region;
  double time = 0.5;  ///< s, in which it closes.

  bool operator==(const SeamDescription&) const = default;
};

struct HandleKey {
  double time = 0;
  glm::dvec3 move{0};
  glm::dvec3 turn{0};  ///< Rotation vector about the handle's pivot.

  bool operator==(const HandleKey&) const = default;
};

struct HandleDescription {
  std::string name;              ///< Unique in the scene.
  std::optional<Region> region;  ///< World space at the start. Empty: the whole body.
  glm::bvec3 axes{true};
  std::vector<HandleKey> keys;      ///< Times increase strictly.
  std::optional<glm::dvec3> pivot;  ///< Empty: the centre of the held vertices' bounding box.

  bool operator==(const HandleDescription&) const = default;
};

/// An animation in the body's mesh file.
struct ClipDescription {
  std::string name;  ///< Empty: the first.
  double speed = 1;
  bool loop = true;
  double ease = 0.5;  ///< s, in which it takes over from the bind pose.

  bool operator==(const ClipDescription&) const = default;
};

enum class BodyKind { solid, cloth, collider };

struct BodyDescription {
  std::string name;  ///< Unique in the scene, and safe as part of a file name.
  BodyKind kind = BodyKind::solid;
  Shape shape;
  std::optional<int> tets;  ///< Aim, where a surface is filled.
  glm::dvec3 scale{1};
  glm::dvec3 rotate{0};
  glm::dvec3 position{0};
  glm::dvec3 velocity{0};
  double damping = 0;  ///< Viscosity over stiffness, s.
  MaterialDescription material;
  FabricDescription fabric;
  double pressure = 0;  ///< Pa, on cloth, towards the side from which its triangles run anticlockwise.
  std::vector<HandleDescription> handles;
  std::vector<StiffnessDescription> stiffnesses;  ///< A later one wins.
  std::vector<BindingDescription> bindings;
  std::vector<SeamDescription> seams;
  std::optional<ClipDescription> clip{};
  std::string wearer{};  ///< The solid or collider that this cloth is let out to fit. Empty: none.

  bool operator==(const BodyDescription&) const = default;
};

/// Where pictures are taken from. Up is +y.
struct CameraDescription {
  glm::dvec3 eye{0, 0, 1};
  glm::dvec3 target{0};

  bool operator==(const CameraDescription&) const = default;
};

struct SceneDescription {
  std::string name;
  std::string summary;  ///< One line, for the list of presets.
  int frames = 200;
  double detail = 1;  ///< Scales the resolution of generated shapes.
  Settings settings;
  std::optional<double> ground_height;
  std::optional<CameraDescription> camera{};  ///< Empty: one that sees all the action.
  std::vector<BodyDescription> bodies;
  std::vector<std::string> notes{};  ///< What loading chose on the user's behalf. No scene file has any.

  bool operator==(const SceneDescription&) const = default;
};

}  // namespace pliant
