#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <variant>

// Where a body's geometry comes from. Generated shapes are centred on the origin.
namespace pliant {

struct MeshFile {
  std::filesystem::path path;

  bool operator==(const MeshFile&) const = default;
};

struct BoxShape {
  glm::dvec3 size{1};
  glm::ivec3 cells{8};

  bool operator==(const BoxShape&) const = default;
};

struct SphereShape {
  double radius = 0.5;

  bool operator==(const SphereShape&) const = default;
};

/// Upright, and read from +z.
struct LetterEShape {
  glm::dvec3 size{0.84, 1.2, 0.48};

  bool operator==(const LetterEShape&) const = default;
};

/// Along y. Several strands stand side by side, evenly round a circle of radius `spread`, and do not touch.
struct CylinderShape {
  double radius = 0.1;
  double length = 1;
  int strands = 1;
  double spread = 0;
  double taper = 1;  ///< The radius at both ends, as a fraction of `radius` at the middle.

  bool operator==(const CylinderShape&) const = default;
};

/// Half of a hollow sphere, open towards +y.
struct BowlShape {
  double radius = 0.5;  ///< Of the outside; more than `thickness`.
  double thickness = 0.05;

  bool operator==(const BowlShape&) const = default;
};

/// Stands upright and faces +z.
struct CreatureShape {
  double height = 1;

  bool operator==(const CreatureShape&) const = default;
};

/// Stands on its base, with its spout towards +x.
struct TeapotShape {
  double height = 0.2;

  bool operator==(const TeapotShape&) const = default;
};

/// A ship's hull, decked over, with its bow towards +x.
struct HullShape {
  glm::dvec3 size{1, 0.2, 0.26};

  bool operator==(const HullShape&) const = default;
};

/// In the xz plane, facing +y.
struct SheetShape {
  glm::dvec2 size{1};
  glm::ivec2 cells{64};

  bool operator==(const SheetShape&) const = default;
};

/// An open cylinder or cone along y, facing outwards.
struct TubeShape {
  glm::dvec2 radii{0.2};     ///< At the top, and at the bottom.
  double length = 1;         ///< Along y.
  glm::ivec2 cells{64, 48};  ///< Around, and along.

  bool operator==(const TubeShape&) const = default;
};

/// A ribbon along x with a loose overhand knot at its middle.
struct KnotShape {
  double loop = 0.3;         ///< Across the knot.
  double length = 1;         ///< Between its ends, along x; at least 1.5 times `loop`.
  double width = 0.05;       ///< At most a fifth of `loop`.
  glm::ivec2 cells{320, 8};  ///< Along, and across.

  bool operator==(const KnotShape&) const = default;
};

using Shape = std::variant<BoxShape, SphereShape, LetterEShape, CylinderShape, BowlShape, CreatureShape,
                           TeapotShape, HullShape, SheetShape, TubeShape, KnotShape, MeshFile>;

/// Whether it is a generated surface with nothing inside, which cannot be a solid.
inline bool is_thin(const Shape& shape) {
  return std::holds_alternative<SheetShape>(shape) || std::holds_alternative<TubeShape>(shape) ||
         std::holds_alternative<KnotShape>(shape);
}

}  // namespace pliant
