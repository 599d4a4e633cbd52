#pragma once

#include <glm/vec3.hpp>
#include <memory>
#include <variant>

#include "engine/scene/description.hpp"

// The only ways to change a running simulation. Each takes effect at the next step.
namespace pliant {

struct Model;
struct Modes;

/// Takes hold of a soft body's vertices near `point`, or of a whole collider, in place of any earlier grab.
struct Grab {
  int body = 0;
  glm::dvec3 point{0};
  double radius = 0;  ///< m. The nearest vertex is held however small this is.
  bool firm = false;  ///< Whether the patch keeps its shape, as it must to be twisted.

  bool operator==(const Grab&) const = default;
};

/// Pulls what is grabbed until its `point` is at `target`.
struct MoveGrab {
  glm::dvec3 target{0};
  /// Since the grab: a rotation vector about the patch's centre, in degrees. Whole turns count. Colliders do
  /// not turn.
  glm::dvec3 turn{0};

  bool operator==(const MoveGrab&) const = default;
};

struct Release {
  bool operator==(const Release&) const = default;
};

/// Holds a soft body's vertices near `point` firmly where they are now.
struct Pin {
  int body = 0;
  glm::dvec3 point{0};
  double radius = 0;  ///< m

  bool operator==(const Pin&) const = default;
};

/// Takes away a pin.
struct Unpin {
  int id = 0;  ///< See Marks.

  bool operator==(const Unpin&) const = default;
};

/// Throws in a soft ball, made to suit the scene. It starts at `from` or, if there is no room, further back.
/// Only the latest few stay.
struct Throw {
  glm::dvec3 from{0};
  glm::dvec3 velocity{0};
  double radius = 0;  ///< m

  bool operator==(const Throw&) const = default;
};

struct ChangeSettings {
  Settings settings;

  bool operator==(const ChangeSettings&) const = default;
};

/// Goes on in another scene, with its settings. A body that has kept its name, shape and place keeps its
/// motion, pins and handles' progress. Any other starts afresh.
struct ChangeScene {
  SceneDescription scene;
  std::shared_ptr<const Model> built{};  ///< May be null. It lends its meshes, which saves making them.

  bool operator==(const ChangeScene&) const = default;
};

/// Gives PD cloth what find_modes() returned for this model. Null has them found now.
struct UseModes {
  std::shared_ptr<const Modes> modes;

  bool operator==(const UseModes&) const = default;
};

using Command =
    std::variant<Grab, MoveGrab, Release, Pin, Unpin, Throw, ChangeSettings, ChangeScene, UseModes>;

}  // namespace pliant
