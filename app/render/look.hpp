#pragma once

#include <optional>

namespace pliant {

/// What decides the colour of soft bodies.
enum class Paint { body, strain, stress, sweep_colours };

/// Leaves out the tets whose centres, at rest, are beyond a plane.
struct Cut {
  int axis = 2;
  double fraction = 0.5;  ///< Of the way across each solid, counting its centre of volume as half way.
  bool flipped = false;   ///< Whether the lower side is left out instead.

  bool operator==(const Cut&) const = default;
};

/// How a scene is shown.
struct Look {
  Paint paint = Paint::body;
  bool wireframe = false;
  bool contacts = false;
  std::optional<Cut> cut;

  bool operator==(const Look&) const = default;
};

}  // namespace pliant
