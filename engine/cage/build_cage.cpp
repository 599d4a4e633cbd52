#include "engine/cage/build_cage.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>
#include <utility>

#include "engine/cage/enclose.hpp"
#include "engine/cage/thickened_solid.hpp"
#include "engine/error.hpp"
#include "engine/mesh/compact.hpp"
#include "engine/mesh/improve.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/mesh/shapes/stuffing.hpp"
#include "engine/mesh/sorted_faces.hpp"

namespace pliant {
namespace {

/// The spacing is found by trial, until |ln(count / aim)| is this small.
constexpr double allowed_miss = 0.1;
constexpr int most_trials = 8;
constexpr int trial_halvings = 3;
constexpr int final_halvings = 7;

/// Each with another lattice, where the last one's boundary met itself.
constexpr int most_attempts = 6;

/// A piece of fewer tets is a crumb that the lattice has broken off.
constexpr int least_piece = 12;

constexpr double most_lift_by_spacing = 0.4;

/// Bounds the time and memory that a long, thin, slanting body takes.
constexpr double most_cells_beyond_tets = 2e6;

class Caster {
 public:
  Caster(const BodyMesh& surface, double tets)
      : surface_(surface), tree_(surface.positions, surface.triangles), tets_(tets) {}

  /// The count goes as the inverse cube of the spacing for a thick solid, and as its square for a thin one.
  [[nodiscard]] double find_spacing(const Progress& progress) const {
    double spacing = bounded(first_guess());
    double best = spacing;
    double best_miss = std::numeric_limits<double>::infinity();
    for (int trial = 0; trial < most_trials && best_miss > allowed_miss; ++trial) {
      const double miss =
          std::log((static_cast<double>(cast(spacing, trial_halvings).tets.size()) + 1) / tets_);
      progress.reach(0.7 - 0.5 / (trial + 1));
      if (std::abs(miss) < best_miss) {
        best_miss = std::abs(miss);
        best = spacing;
      }
      const double next = bounded(spacing * std::exp(miss / 2.5));
      if (std::exchange(spacing, next) == next) break;
    }
    return best;
  }

  [[nodiscard]] TetMesh cast(double spacing, int halvings) const {
    const ThickenedSolid solid(surface_, tree_, spacing);
    const auto side = [&](const glm::dvec3& point) { return solid.contains(point) ? -spacing : spacing; };
    return stuff_isosurface(side, solid.bounds(), spacing, halvings);
  }

 private:
  /// A cell within has 12 tets, and the boundary adds some for each cell's worth of area.
  [[nodiscard]] double first_guess() const {
    double area = 0;
    for (const glm::ivec3& triangle : surface_.triangles)
      area += glm::length(area_normal(surface_.positions, triangle)) / 2;
    return std::max(std::cbrt(14 * std::abs(wound_volume(surface_)) / tets_), std::sqrt(9 * area / tets_));
  }

  [[nodiscard]] double bounded(double spacing) const {
    const glm::dvec3 sides = tree_.bounds().max - tree_.bounds().min;
    const auto cells = [&] {
      const glm::dvec3 counts = sides / spacing + 5.0;
      return counts.x * counts.y * counts.z;
    };
    while (cells() > most_cells_beyond_tets + tets_) spacing *= 1.05;
    return std::min(spacing, tree_.bounds().longest_side());
  }

  const BodyMesh& surface_;
  SurfaceTree tree_;
  double tets_;
};

/// Pieces are joined by faces. The largest always stays.
void drop_crumbs(TetMesh& mesh) {
  boost::disjoint_sets_with_storage<> pieces(mesh.tets.size());
  const std::vector<TetFace> faces = sorted_faces(mesh.tets);
  for (std::size_t face = 1; face < faces.size(); ++face) {
    if (faces[face].vertices == faces[face - 1].vertices)
      pieces.union_set(faces[face].tet, faces[face - 1].tet);
  }
  std::vector<int> sizes(mesh.tets.size());
  for (int tet = 0; tet < std::ssize(mesh.tets); ++tet) ++sizes[pieces.find_set(tet)];
  const int least = std::min(least_piece, std::ranges::max(sizes));
  std::vector<glm::ivec4> kept;
  for (int tet = 0; tet < std::ssize(mesh.tets); ++tet) {
    if (sizes[pieces.find_set(tet)] >= least) kept.push_back(mesh.tets[tet]);
  }
  mesh.tets = std::move(kept);
  drop_unused_vertices(mesh.positions, mesh.tets);
}

}  // namespace

TetMesh build_cage(const BodyMesh& surface, double tets, const Progress& progress) {
  check_tet_count(tets);
  const Caster caster(surface, tets);
  double spacing = caster.find_spacing(progress);
  for (int attempt = 0; attempt < most_attempts; ++attempt, spacing *= 0.99) {
    progress.reach(0.75);
    TetMesh mesh = caster.cast(spacing, final_halvings);
    if (mesh.tets.empty()) continue;
    drop_crumbs(mesh);
    progress.reach(0.85);
    improve_tets(mesh);
    BodyMesh solid = solid_from(std::move(mesh));
    // A sharp corner that the first lift leaves outside has other faces near it by the second.
    enclose(solid, surface.positions, most_lift_by_spacing * spacing);
    if (enclose(solid, surface.positions, most_lift_by_spacing * spacing))
      return {std::move(solid.positions), std::move(solid.tets)};
  }
  throw InputError("no tets could be built round it; ask for another number of tets, or remesh it");
}

}  // namespace pliant
