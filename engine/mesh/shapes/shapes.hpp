#pragma once

#include <algorithm>
#include <cmath>

#include "engine/mesh/shape.hpp"
#include "engine/mesh/tet_mesh.hpp"

// The generated shapes, as positive tets centred on the origin. `detail` scales linear resolution, and `tets`
// is an aim. Each throws InputError, before it allocates, if it would pass `max_tets`.
namespace pliant {

TetMesh generate_box(const BoxShape& box, double detail);
TetMesh generate_sphere(const SphereShape& sphere, double tets);
TetMesh generate_letter_e(const LetterEShape& letter, double tets);
TetMesh generate_cylinder(const CylinderShape& cylinder, double tets);
TetMesh generate_bowl(const BowlShape& bowl, double tets);
TetMesh generate_creature(const CreatureShape& creature, double tets);
TetMesh generate_teapot(const TeapotShape& teapot, double tets);
TetMesh generate_hull(const HullShape& hull, double tets);

// The tets that a shape would have, where they can be far from any aim. These throw likewise.
double count_box_tets(const BoxShape& box, double detail);
double count_cylinder_tets(const CylinderShape& cylinder, double tets);

/// A whole number, at least 1. It stays a double until check_tet_count has shown that an int can hold it.
inline double scaled_cells(double cells, double detail) { return std::max(1.0, std::round(cells * detail)); }

/// The cell size whose `count_at(size)` is nearest to `tets`. The count must not rise with the size, and is
/// least at `coarsest`.
template <typename Count>
double spacing_for(double tets, double coarsest, Count count_at) {
  check_tet_count(tets);
  double fine = coarsest;
  while (count_at(fine) < tets) fine /= 2;
  double coarse = std::min(2 * fine, coarsest);
  for (int halving = 0; halving < 20; ++halving) {
    const double middle = (fine + coarse) / 2;
    (count_at(middle) < tets ? coarse : fine) = middle;
  }
  return count_at(fine) - tets < tets - count_at(coarse) ? fine : coarse;
}

}  // namespace pliant
