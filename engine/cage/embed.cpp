#include "engine/cage/embed.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "engine/mesh/adjacency.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/measure.hpp"
#include "engine/mesh/tet_mesh.hpp"

namespace pliant {
namespace {

/// The tets, by the cubes of a grid that their boxes nearly meet.
class TetGrid {
 public:
  explicit TetGrid(const BodyMesh& solid)
      : solid_(solid),
        bounds_(bounds_of(solid.positions)),
        cell_(mean_surface_edge(solid)),
        size_(glm::ivec3((bounds_.max - bounds_.min) / cell_) + 1) {
    for (const glm::ivec4& tet : solid.tets) {
      const auto [a, b, c, d] = corners_of(solid.positions, tet);
      inverses_.push_back(glm::inverse(glm::dmat3(b - a, c - a, d - a)));
    }
    tets_ = make_lists(static_cast<long>(size_.x) * size_.y * size_.z, [&](auto visit) {
      for (int tet = 0; tet < std::ssize(solid.tets); ++tet) {
        const Bounds box = bounds_of(corners_of(solid.positions, solid.tets[tet]));
        for_each_cell(box, cell_ / 4, [&](int cell) { visit(cell, tet); });
      }
    });
  }

  /// The search widens until it has been as far as the best tet may be.
  [[nodiscard]] EmbeddedSurface::Point locate(const glm::dvec3& point) const {
    EmbeddedSurface::Point best;
    double best_least = -std::numeric_limits<double>::infinity();
    const auto consider = [&](int cell) {
      for (const int tet : tets_[cell]) {
        const glm::dvec3 w = inverses_[tet] * (point - solid_.positions[solid_.tets[tet].x]);
        const double least = std::min({1 - w.x - w.y - w.z, w.x, w.y, w.z});
        if (least <= best_least) continue;
        best_least = least;
        best = {solid_.tets[tet], {1 - w.x - w.y - w.z, w}};
        if (least >= 0) return;
      }
    };
    for (double reach = 0;; reach = 2 * reach + cell_ / 2) {
      for_each_cell({point, point}, reach, consider);
      if (-best_least * cell_ <= reach + cell_ / 4) return best;
    }
  }

 private:
  template <class Visit>
  void for_each_cell(const Bounds& box, double margin, const Visit& visit) const {
    const auto cell_of = [&](const glm::dvec3& point) {
      return glm::ivec3(glm::clamp((point - bounds_.min) / cell_, glm::dvec3(0), glm::dvec3(size_ - 1)));
    };
    const glm::ivec3 low = cell_of(box.min - margin);
    const glm::ivec3 high = cell_of(box.max + margin);
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) visit(x + size_.x * (y + size_.y * z));
      }
    }
  }

  const BodyMesh& solid_;
  Bounds bounds_;
  double cell_;
  glm::ivec3 size_;
  std::vector<glm::dmat3> inverses_;
  Lists tets_;
};

}  // namespace

std::vector<EmbeddedSurface::Point> embed(const BodyMesh& solid, std::span<const glm::dvec3> points) {
  const TetGrid grid(solid);
  std::vector<EmbeddedSurface::Point> embedded(points.size());
  tbb::parallel_for(std::size_t{0}, points.size(),
                    [&](std::size_t index) { embedded[index] = grid.locate(points[index]); });
  return embedded;
}

}  // namespace pliant
