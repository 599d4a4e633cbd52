#include "engine/mesh/check_tets.hpp"

#include <fmt/core.h>

#include <cmath>
#include <ranges>

#include "engine/mesh/quality.hpp"
#include "engine/mesh/sorted_faces.hpp"

namespace pliant {

bool has_no_volume(const TetCorners& corners) {
  const double quality = tet_quality(corners);
  return !std::isfinite(quality) || std::abs(quality) < 1e-9;
}

void check_faces(std::span<const glm::ivec4> tets, const TetLabels& labels) {
  const std::vector<TetFace> faces = sorted_faces(tets);
  const auto far_corner = [&](const TetFace& face) {
    const glm::ivec4& tet = tets[face.tet];
    return tet.x + tet.y + tet.z + tet.w - face.vertices[0] - face.vertices[1] - face.vertices[2];
  };
  const auto same_place = [](const TetFace& a, const TetFace& b) { return a.vertices == b.vertices; };
  for (const auto all_copies : faces | std::views::chunk_by(same_place)) {
    const std::span<const TetFace> copies = all_copies | std::views::take(3);
    const auto number = [&](std::size_t copy) { return labels.numbers[copies[copy].tet]; };
    for (std::size_t later = 1; later < copies.size(); ++later) {
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        if (far_corner(copies[earlier]) != far_corner(copies[later])) continue;
        labels.refuse(number(later),
                      fmt::format("this tet repeats the one {} {}; remove it and lower the header's count",
                                  labels.phrase, number(earlier)));
      }
    }
    if (copies.size() == 3) {
      labels.refuse(number(2), fmt::format("this tet and those {}s {} and {} share one face, so two of them "
                                           "overlap; correct their nodes, or mesh the body again",
                                           labels.phrase, number(0), number(1)));
    }
    if (copies.size() == 2 && copies[0].reversed == copies[1].reversed) {
      labels.refuse(number(1),
                    fmt::format("this tet and the one {} {} lie on the same side of the face they "
                                "share, so they overlap; correct their nodes, or mesh the body again",
                                labels.phrase, number(0)));
    }
  }
}

}  // namespace pliant
