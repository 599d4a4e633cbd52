#include "engine/play/history.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "engine/solver/pd_cloth/modes.hpp"

namespace pliant {
namespace {

/// More would only make each keep() slower.
constexpr std::size_t most_moments = 1024;

template <class... Vectors>
std::size_t bytes_of(const Vectors&... vectors) {
  return (std::span(vectors).size_bytes() + ...);
}

std::size_t bytes_of_model(const Model& model) {
  std::size_t bytes = model.vertex_count * sizeof(glm::dvec3);  // The Cast's rest shape.
  for (const Body& body : model.bodies) {
    const BodyMesh& mesh = body.mesh;
    bytes += bytes_of(mesh.positions, mesh.tets, mesh.triangles, mesh.output.vertices, mesh.output.uvs,
                      mesh.output.corners, mesh.output.face_sizes, mesh.embedded.points,
                      mesh.embedded.triangles, body.unplaced, body.stiffening, body.warps);
  }
  return bytes;
}

}  // namespace

void History::keep(long frame, Moment moment) {
  moments_.insert_or_assign(frame, std::move(moment));
  while (moments_.size() > 2 && (moments_.size() > most_moments || bytes() > most_bytes_))
    drop_least_needed(frame);
}

void History::forget_after(long frame) { moments_.erase(moments_.upper_bound(frame), moments_.end()); }

std::size_t History::bytes() const {
  std::size_t bytes = 0;
  const Model* model = nullptr;
  const Modes* modes = nullptr;
  for (const auto& [frame, moment] : moments_) {
    const Snapshot& snapshot = moment.snapshot;
    bytes += snapshot.own_bytes();
    if (std::exchange(model, &snapshot.model()) != &snapshot.model()) bytes += bytes_of_model(*model);
    // Their levels add about a quarter.
    if (std::exchange(modes, snapshot.modes()) != snapshot.modes() && modes)
      bytes += bytes_of(modes->shapes) * 5 / 4;
  }
  return bytes;
}

/// That which leaves the shortest gap for its distance from the newest.
void History::drop_least_needed(long newest) {
  auto least = moments_.end();
  double least_need = std::numeric_limits<double>::infinity();
  for (auto moment = std::next(moments_.begin()); moment != moments_.end(); ++moment) {
    if (moment->first == newest) continue;
    const long next = std::next(moment) == moments_.end() ? 2 * moment->first : std::next(moment)->first;
    const double need =
        static_cast<double>(next - std::prev(moment)->first) / std::sqrt(std::abs(newest - moment->first));
    if (need >= least_need) continue;
    least_need = need;
    least = moment;
  }
  moments_.erase(least);
}

}  // namespace pliant
