#pragma once

#include <span>

#include "engine/mesh/bounds.hpp"
#include "engine/mesh/tet_mesh.hpp"

namespace pliant {

struct Capsule {
  glm::dvec3 from;
  double from_radius;
  glm::dvec3 to;
  double to_radius;
  double blend;  ///< Width of the fillet that joins it to the capsules before it.
};

/// A smooth union of tapered capsules, about 1 tall, cut flat at y = 0.
struct Sculpture {
  std::span<const Capsule> capsules;
  bool mirrored = false;  ///< Whether they are the half with x ≥ 0, and the other is its mirror image.
  Bounds extent;
};

/// Centred on the origin, with about `tets` tets, or as many as keep its limbs in shape.
TetMesh sculpt(const Sculpture& sculpture, double height, double tets);

}  // namespace pliant
