// Isosurface stuffing (Labelle and Shewchuk, 2007). Points of a body-centred cubic lattice that lie close to
// the surface move onto it, and the tets that still cross it are cut. No cut is then near a corner, so no
// piece is a sliver.
#include "engine/mesh/shapes/stuffing.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/vector_relational.hpp>
#include <map>
#include <utility>

#include "engine/mesh/compact.hpp"
#include "engine/mesh/quality.hpp"

namespace pliant {
namespace {

/// A point moves to a cut that is within this fraction of a long (axial) or a short (diagonal) edge.
constexpr double long_edge_snap = 0.3;
constexpr double short_edge_snap = 0.42;

/// A tet with all four corners on the surface may be flat, and is kept only above this quality.
constexpr double least_surface_tet_quality = 0.4;

/// Two cubic grids, the second offset by half a cell. Each tet joins an edge of one to an edge of the other.
/// Those that lie a cell or more outside are left out. `values` gets the field at each point.
TetMesh body_centred_lattice(const DistanceField& distance, const Bounds& bounds, double spacing,
                             std::vector<double>& values) {
  const glm::ivec3 half = glm::ivec3(glm::ceil((bounds.max - bounds.min) / (2 * spacing))) + 1;
  const glm::ivec3 size = 2 * half + 1;
  const auto corner = [&](glm::ivec3 p) { return 2 * (p.x + size.x * (p.y + size.y * p.z)); };
  const auto point = [&](int cell) {
    return glm::ivec3(cell % size.x, cell / size.x % size.y, cell / (size.x * size.y));
  };
  const int cells = size.x * size.y * size.z;

  TetMesh lattice;
  for (int cell = 0; cell < cells; ++cell) {
    lattice.positions.push_back(bounds.centre() + glm::dvec3(point(cell) - half) * spacing);
    lattice.positions.push_back(lattice.positions.back() + spacing / 2);
  }
  values.resize(lattice.positions.size());
  tbb::parallel_for(0, 2 * cells, [&](int index) { values[index] = distance(lattice.positions[index]); });

  const std::array<glm::ivec3, 3> unit = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (int cell = 0; cell < cells; ++cell) {
    const glm::ivec3 p = point(cell);
    if (glm::any(glm::equal(p + 1, size))) continue;
    for (int axis = 0; axis < 3; ++axis) {
      const glm::ivec3 next = p + unit[axis];
      const glm::ivec3 u = unit[(axis + 1) % 3];
      const glm::ivec3 v = unit[(axis + 2) % 3];
      const std::array face = {corner(next), corner(next + u), corner(next + u + v), corner(next + v)};
      for (int side = 0; side < 4; ++side) {
        const glm::ivec4 tet(corner(p) + 1, corner(next) + 1, face[side], face[(side + 1) % 4]);
        if (std::min({values[tet.x], values[tet.y], values[tet.z], values[tet.w]}) < spacing)
          lattice.tets.push_back(tet);
      }
    }
  }
  return lattice;
}

class Stuffer {
 public:
  Stuffer(const DistanceField& distance, const Bounds& bounds, double spacing, int halvings)
      : distance_(distance),
        halvings_(halvings),
        mesh_(body_centred_lattice(distance, bounds, spacing, values_)),
        lattice_(std::exchange(mesh_.tets, {})) {}

  TetMesh run() && {
    find_cuts();
    snap_to_cuts();
    for (const glm::ivec4& tet : lattice_) add_inner_part(tet);
    drop_unused_vertices(mesh_.positions, mesh_.tets);
    return std::move(mesh_);
  }

 private:
  [[nodiscard]] glm::dvec3 crossing(glm::dvec3 inside, glm::dvec3 outside) const {
    for (int halving = 0; halving < halvings_; ++halving) {
      const glm::dvec3 middle = (inside + outside) / 2.0;
      (distance_(middle) < 0 ? inside : outside) = middle;
    }
    return (inside + outside) / 2.0;
  }

  void find_cuts() {
    std::vector<std::pair<int, int>> edges;
    const auto first = static_cast<int>(mesh_.positions.size());
    for (const glm::ivec4& tet : lattice_) {
      for (int pair = 0; pair < 16; ++pair) {
        const int inside = tet[pair / 4];
        const int outside = tet[pair % 4];
        if (values_[inside] >= 0 || values_[outside] <= 0) continue;
        if (cuts_.try_emplace({inside, outside}, first + static_cast<int>(edges.size())).second)
          edges.emplace_back(inside, outside);
      }
    }
    mesh_.positions.resize(first + edges.size());
    tbb::parallel_for(std::size_t{0}, edges.size(), [&](std::size_t cut) {
      mesh_.positions[first + cut] =
          crossing(mesh_.positions[edges[cut].first], mesh_.positions[edges[cut].second]);
    });
  }

  /// The shortest moves come first. Once a point has moved, its edges have no cuts.
  void snap_to_cuts() {
    struct Move {
      double length;
      int point, other_end, cut;
    };
    std::vector<Move> moves;
    for (const auto& [edge, cut] : cuts_) {
      const auto [a, b] = edge;
      const double limit = (a % 2 == b % 2 ? long_edge_snap : short_edge_snap) *
                           glm::distance(mesh_.positions[a], mesh_.positions[b]);
      for (const auto& [point, other_end] : {std::pair(a, b), std::pair(b, a)}) {
        const double length = glm::distance(mesh_.positions[point], mesh_.positions[cut]);
        if (length < limit) moves.push_back({length, point, other_end, cut});
      }
    }
    std::ranges::stable_sort(moves, {}, &Move::length);
    for (const Move& move : moves) {
      if (values_[move.point] == 0 || values_[move.other_end] == 0) continue;
      mesh_.positions[move.point] = mesh_.positions[move.cut];
      values_[move.point] = 0;
    }
  }

  void add_if_plump_and_inside(glm::ivec4 tet) {
    const TetCorners corners = corners_of(mesh_.positions, tet);
    if (std::abs(tet_quality(corners)) < least_surface_tet_quality) return;
    if (distance_(centroid(corners)) < 0) add_tet(mesh_, tet);
  }

  /// The part's corners form a table: a row for each inner point, which holds that point and then its cuts.
  /// Every staircase across the table, with the points on the surface, is a tet. Rows and columns are in the
  /// order of the points' numbers, so neighbours cut their common face alike.
  void add_inner_part(glm::ivec4 tet) {
    std::array points = {tet.x, tet.y, tet.z, tet.w};
    if (std::ranges::all_of(points, [&](int point) { return values_[point] == 0; })) {
      return add_if_plump_and_inside(tet);
    }
    if (std::ranges::none_of(points, [&](int point) { return values_[point] < 0; })) return;

    std::ranges::sort(points);
    std::vector<int> inner, outer, surface;
    for (const int point : points) {
      (values_[point] < 0 ? inner : values_[point] > 0 ? outer : surface).push_back(point);
    }
    std::vector<int> goes_down(outer.size(), 0);
    goes_down.resize(outer.size() + inner.size() - 1, 1);
    do {
      std::vector<int> piece = surface;
      piece.push_back(inner[0]);
      int row = 0;
      int column = 0;
      for (const int down : goes_down) {
        ++(down ? row : column);
        piece.push_back(column == 0 ? inner[row] : cuts_.at({inner[row], outer[column - 1]}));
      }
      add_tet(mesh_, {piece[0], piece[1], piece[2], piece[3]});
    } while (std::ranges::next_permutation(goes_down).found);
  }

  const DistanceField& distance_;
  int halvings_;
  std::vector<double> values_;  ///< Of the lattice's points; 0 on the surface.
  TetMesh mesh_;                ///< The lattice's points, then the cuts.
  std::vector<glm::ivec4> lattice_;
  std::map<std::pair<int, int>, int> cuts_;  ///< From an edge's inner and outer ends to its cut.
};

}  // namespace

TetMesh stuff_isosurface(const DistanceField& distance, const Bounds& bounds, double spacing, int halvings) {
  return Stuffer(distance, bounds, spacing, halvings).run();
}

}  // namespace pliant
