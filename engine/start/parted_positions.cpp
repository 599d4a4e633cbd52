#include "engine/start/parted_positions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <span>
#include <string>

#include "engine/error.hpp"
#include "engine/geometry/enclosure.hpp"
#include "engine/geometry/overlap_error.hpp"
#include "engine/geometry/self_overlap.hpp"
#include "engine/geometry/triangle_pair.hpp"
#include "engine/geometry/triangle_tree.hpp"
#include "engine/import/read_tet_files.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/start/part_cloth.hpp"
#include "engine/start/retreat.hpp"

namespace pliant {
namespace {

constexpr double gap_per_diagonal = 2.5e-4;
constexpr double gap_per_edge = 1e-2;

void ask_retreat(Party& party, int vertex, double depth) {
  if (!party.is_solid() || party.settled) return;
  party.depths.resize(party.positions.size());
  party.depths[vertex] = std::max(party.depths[vertex], depth);
}

/// solidify() has vetted the solids that it made. Generated shapes are sound as they are made, except a knot
/// with very few cells.
bool is_unvetted(const BodyDescription& body) {
  const auto* file = std::get_if<MeshFile>(&body.shape);
  if (body.kind == BodyKind::cloth) return file != nullptr || std::holds_alternative<KnotShape>(body.shape);
  return body.kind == BodyKind::solid && file != nullptr && is_tet_file(file->path);
}

/// A solid retreats from cloth as from a collider, by its own gap.
double gap_between(const Party& first, const Party& second) {
  if (first.is_solid() != second.is_solid()) return first.is_solid() ? first.gap : second.gap;
  return std::min(first.gap, second.gap);
}

/// Visits each two bodies, not both colliders or both settled, whose boxes are within the gap between them.
void for_each_near_pair(std::span<Party> parties, void (*visit)(Party&, Party&, double gap)) {
  for (auto first = parties.begin(); first != parties.end(); ++first) {
    for (auto second = first + 1; second != parties.end(); ++second) {
      if ((first->is_collider() && second->is_collider()) || (first->settled && second->settled)) continue;
      const double gap = gap_between(*first, *second);
      if (within_reach(first->tree.bounds(), second->tree.bounds(), gap)) visit(*first, *second, gap);
    }
  }
}

void find_touches(Party& first, Party& second, double gap) {
  if (!first.is_solid() && !second.is_solid()) return;
  const double depth = first.is_solid() && second.is_solid() ? gap / 2 : gap;
  first.tree.for_each_pair(second.tree, gap, [&](glm::ivec3 a, glm::ivec3 b) {
    const TouchingCorners touching =
        touching_corners(corners_of(first.positions, a), corners_of(second.positions, b), gap);
    for (int corner = 0; corner < 3; ++corner) {
      if (touching.first[corner]) ask_retreat(first, a[corner], depth);
      if (touching.second[corner]) ask_retreat(second, b[corner], depth);
    }
  });
}

void find_ground_touches(Party& party, double height) {
  if (!party.is_solid() || party.tree.bounds().min.y - height >= party.gap) return;
  for (const glm::ivec3& triangle : party.mesh.triangles) {
    for (const int vertex : {triangle.x, triangle.y, triangle.z}) {
      if (party.positions[vertex].y - height < party.gap) ask_retreat(party, vertex, party.gap);
    }
  }
}

void retreat(Party& party) {
  if (party.depths.empty()) return;
  party.retreated = std::max(retreat_surface(party.mesh, party.depths, party.positions), least_retreat);
  party.rebuild_tree();
}

void check_above_ground(const Party& party, double height) {
  if (party.is_collider() || party.settled) return;
  if (party.tree.bounds().min.y - height >= least_clearance * party.retreated * party.gap) return;
  const glm::dvec3 lowest =
      std::ranges::min(party.mesh.positions, {}, [](const glm::dvec3& p) { return p.y; });
  throw OverlapError(
      lowest,
      fmt::format(
          "body '{}' starts {:g} m below the ground, at {}; raise its position or lower the ground's height",
          party.name, height - lowest.y, place_text(lowest)));
}

void check_outside(Party& inner, Party& outer) {
  if (!outer.is_solid()) return;
  if (inner.pieces.empty()) inner.pieces = vertex_of_each_piece(inner.mesh);
  for (const int vertex : inner.pieces) {
    if (!encloses(outer.tree, inner.positions[vertex])) continue;
    throw OverlapError(inner.mesh.positions[vertex],
                       fmt::format("body '{0}' starts inside body '{1}', at {2}; move it out or, if '{1}' is "
                                   "a container, make that a "
                                   "collider",
                                   inner.name, outer.name, place_text(inner.mesh.positions[vertex])));
  }
}

std::string wearer_hint(const Party& first, const Party& second) {
  if (first.is_cloth() == second.is_cloth()) return "";
  return fmt::format(". A garment need only lie roughly in place, with wearer = {:?}",
                     (first.is_cloth() ? second : first).name);
}

void check_apart(Party& first, Party& second, double gap) {
  const double clearance = least_clearance * std::min(first.retreated, second.retreated) * gap;
  if (const std::optional<glm::dvec3> place = meeting_place(first, second, clearance)) {
    throw OverlapError(*place,
                       fmt::format("bodies '{}' and '{}' overlap at the start, near {}; change a "
                                   "position or scale so that they at most touch{}",
                                   first.name, second.name, place_text(*place), wearer_hint(first, second)));
  }
  check_outside(first, second);
  check_outside(second, first);
}

}  // namespace

double parting_gap(const Body& body) {
  if (!body.is_soft()) return std::numeric_limits<double>::infinity();
  const BodyMesh& mesh = body.mesh;
  return std::min(gap_per_diagonal * bounds_of(mesh.positions).diagonal(),
                  gap_per_edge * mean_surface_edge(mesh));
}

std::vector<glm::dvec3> parted_positions(const Model& model, SelfOverlap suspects,
                                         const std::vector<bool>& settled) try {
  std::vector<glm::dvec3> positions(model.vertex_count);
  std::vector<Party> parties;
  for (int body = 0; body < std::ssize(model.bodies); ++body) {
    const BodyMesh& mesh = model.bodies[body].mesh;
    const BodyDescription& description = model.description.bodies[body];
    const bool is_settled = !settled.empty() && settled[body];
    if (!is_settled &&
        (suspects == SelfOverlap::in_any_body ? model.bodies[body].is_soft() : is_unvetted(description)))
      check_no_self_overlap(description.name, mesh);
    const auto own = std::span(positions).subspan(model.bodies[body].first_vertex, mesh.positions.size());
    std::ranges::copy(mesh.positions, own.begin());
    parties.push_back({description.name,
                       description.kind,
                       mesh,
                       own,
                       {own, mesh.triangles},
                       parting_gap(model.bodies[body]),
                       is_settled});
  }

  // Retreating first and judging after spares telling a touch from a shallow crossing: whatever a retreat
  // does not cure is an overlap.
  const std::optional<double> ground = model.description.ground_height;
  part_cloth(parties, ground);
  for_each_near_pair(parties, find_touches);
  for (Party& party : parties) {
    if (ground) find_ground_touches(party, *ground);
    retreat(party);
    if (ground) check_above_ground(party, *ground);
  }
  for_each_near_pair(parties, check_apart);
  return positions;
} catch (const OverlapError& error) {
  if (std::ranges::any_of(model.bodies, &Body::is_cloth)) throw;
  throw OverlapError(
      error.place, fmt::format("{}, or set solver = \"pbng\", which can push overlaps apart", error.what()));
}

}  // namespace pliant
