#pragma once

#include <glm/vec3.hpp>
#include <memory>
#include <variant>

#include "engine/scene/settings.hpp"

// The only ways to change a running simulation. Each takes effect at the next step.
namespace pliant {

struct Modes;

/// Takes hold of a solid's vertices near `point`, in place of any earlier grab.
struct Grab {
  int body = 0;
  glm::dvec3 point{0};
  double radius = 0;  ///< m. The nearest vertex is held however small this is.
};

/// Pulls the grabbed patch until its `point` is at `target`.
struct MoveGrab {
  glm::dvec3 target{0};
};

struct Release {};

struct ChangeSettings {
  Settings settings;
};

/// Gives PD cloth what find_modes() returned for this model. Null takes the modes away.
struct UseModes {
  std::shared_ptr<const Modes> modes;
};

using Command = std::variant<Grab, MoveGrab, Release, ChangeSettings, UseModes>;

}  // namespace pliant
