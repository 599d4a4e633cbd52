#include "engine/scene/solidify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/cage/build_cage.hpp"
#include "engine/cage/embed.hpp"
#include "engine/cage/face_outwards.hpp"
#include "engine/cage/filled_share.hpp"
#include "engine/disk_cache.hpp"
#include "engine/error.hpp"
#include "engine/geometry/overlap_error.hpp"
#include "engine/geometry/self_overlap.hpp"
#include "engine/mesh/edges.hpp"
#include "engine/mesh/fill/fill_surface.hpp"
#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

/// Raise it with any change to the tets that are made, or the cache would give the old ones.
constexpr int method_version = 2;

// Without `tets`, TetGen aims low and the surface sets the count, up to a limit.
constexpr int usual_fill = 4320;
constexpr int most_usual_fill = 40'000;
constexpr int usual_cage = 12'000;

constexpr double allowed_miss = 0.3;
constexpr double least_tets_by_triangle = 1;

/// A plate that fills this share of its cage is over twice too stiff in bending.
constexpr double thin_share = 0.7;

/// Inside and outside alternate about an edge, so a closed surface has an even number of faces on each.
std::optional<std::string> find_opening(const BodyMesh& surface) {
  std::vector<glm::dvec3> open, branching;
  for_each_edge(surface.triangles, [&](std::span<const HalfEdge> sides) {
    if (sides.size() % 2 == 0) return;
    (sides.size() == 1 ? open : branching)
        .push_back((surface.positions[sides[0].from] + surface.positions[sides[0].to]) / 2.0);
  });
  if (!open.empty())
    return fmt::format("it is open along {} edges, the first at {}", open.size(), place_text(open[0]));
  if (!branching.empty())
    return fmt::format("it branches at {} edges, the first at {}", branching.size(),
                       place_text(branching[0]));
  return std::nullopt;
}

std::optional<std::string> find_crossing(const BodyMesh& surface) {
  std::optional<std::string> fault;
  for_each_self_meeting(surface, [&](glm::ivec3 /*a*/, glm::ivec3 /*b*/, const glm::dvec3& where) {
    if (!fault) fault = "it intersects itself near " + place_text(where);
  });
  return fault;
}

/// The tets, and why they could not have the surface as their boundary, if so.
struct Made {
  TetMesh mesh;
  std::vector<char> reason;
  std::vector<double> share{1};  ///< See EmbeddedSurface. One number; the cache keeps vectors.
  bool lasting = true;           ///< A failure of TetGen may pass, so what stands in for it is not cached.
};

Made make_tets(const BodyMesh& surface, std::optional<int> tets, const Progress& progress) {
  const double most = tets ? (1 + allowed_miss) * *tets : most_usual_fill;
  const auto is_too_fine =
      static_cast<double>(surface.triangles.size()) * (tets ? least_tets_by_triangle : 2) > most;
  std::optional<std::string> reason = find_opening(surface);
  if (!reason && is_too_fine)
    reason = fmt::format("its {} triangles are too many for {} tets", surface.triangles.size(),
                         tets.value_or(usual_cage));
  if (!reason) reason = find_crossing(surface);
  std::optional<TetMesh> filled;
  const bool clean = !reason;
  if (clean) {
    filled = fill_surface(surface, tets.value_or(usual_fill), most, progress.part(progress.what, 0, 2));
    const auto count = static_cast<double>(filled ? filled->tets.size() : 0);
    if (filled && count <= most && count >= (1 - allowed_miss) * tets.value_or(0))
      return {std::move(*filled), {}};
    reason =
        filled ? fmt::format("its own triangles would take {} tets{}", count, count > most ? " or more" : "")
               : "TetGen could not fill it";
  }

  BodyMesh oriented{surface.positions, {}, surface.triangles, {}};
  face_outwards(oriented);
  TetMesh cage =
      build_cage(oriented, tets.value_or(usual_cage), filled ? progress.part(progress.what, 1, 2) : progress);
  // No lattice is as coarse as the fewest tets that fill a simple surface.
  if (filled && filled->tets.size() <= cage.tets.size() && static_cast<double>(filled->tets.size()) > most)
    return {std::move(*filled), {}};
  const double share = filled_share(oriented, cage);
  return {std::move(cage), {reason->begin(), reason->end()}, {share}, !clean || filled};
}

}  // namespace

BodyMesh solidify(BodyMesh surface, std::optional<int> tets, const Progress& progress) {
  if (is_flat(surface))
    throw InputError(
        "it is flat, so it has no inside; give it a thickness, or use it with kind = \"cloth\" or "
        "\"collider\"");
  check_tet_count(tets.value_or(0));
  const int settings[] = {method_version, tets.value_or(0)};
  const std::string key =
      DiskCache::key({std::as_bytes(std::span(settings)), std::as_bytes(std::span(surface.positions)),
                      std::as_bytes(std::span(surface.triangles))});
  const DiskCache cache;
  Made made;
  if (!cache.load(key, made.mesh.positions, made.mesh.tets, made.reason, made.share)) {
    made = make_tets(surface, tets, progress);
    if (made.lasting) cache.store(key, made.mesh.positions, made.mesh.tets, made.reason, made.share);
  }

  BodyMesh solid = solid_from(std::move(made.mesh));
  solid.output = std::move(surface.output);
  solid.notes = std::move(surface.notes);
  if (!made.reason.empty()) {
    face_outwards(surface);
    const double share = made.share.front();
    solid.embedded = {embed(solid, surface.positions), std::move(surface.triangles), share};
    solid.notes.push_back(fmt::format("built {} tets round the surface, which carry it along, as {}",
                                      solid.tets.size(),
                                      std::string_view(made.reason.data(), made.reason.size())));
    if (share < thin_share)
      solid.notes.push_back(
          fmt::format("it fills {:.2g}% of them, so it will bend too stiffly, and more tets or kind = "
                      "\"cloth\" would suit it",
                      100 * share));
  }
  const double ratio = static_cast<double>(solid.tets.size()) / tets.value_or(1);
  if (tets && std::abs(ratio - 1) > allowed_miss)
    solid.notes.push_back(
        fmt::format("could come no nearer than {} to the {} tets asked for", solid.tets.size(), *tets));
  return solid;
}

}  // namespace pliant
