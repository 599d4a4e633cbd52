#pragma once

#include <algorithm>

#include "engine/compute/executor.hpp"
#include "engine/solver/shortening.hpp"
#include "engine/solver/vertices.hpp"

namespace pliant {

/// For each cluster, Σ mass·(move − safe) and Σ mass.
struct SumMoves {
  static constexpr int terms = 4;
  VertexView vertices;
  Span<Float4> totals;

  PLIANT_FN Sums<float, terms> operator()(int /*cluster*/, int vertex) const {
    const float mass = vertices.freedom[vertex].w;
    const Float4 moment = mass * (vertices.move[vertex] - vertices.safe[vertex]);
    return {{moment.x, moment.y, moment.z, mass}, 0};
  }

  PLIANT_FN void finish(int cluster, const Sums<float, terms>& total) const {
    totals[cluster] = {total.sum[0], total.sum[1], total.sum[2], total.sum[3]};
  }
};

/// Carries out plan_shortening().
struct ShortenBodies {
  VertexView vertices;
  Span<Float4> plan;
  bool held_too;

  PLIANT_FN void operator()(int vertex) const {
    const Float4 keep = plan[vertices.holders[vertex][3]];
    if (keep.w >= 1) return;
    const Vec3<float> move = xyz(vertices.move[vertex]);
    const Vec3<float> common = xyz(vertices.safe[vertex]) + xyz(keep);
    const Vec3<float> shortened = keep.w > 0 ? common + keep.w * (move - common) : common;
    const Vec3<float> free = held_too ? Vec3<float>::all(1) : xyz(vertices.freedom[vertex]);
    vertices.move[vertex] = {free.x > 0 ? shortened.x : move.x, free.y > 0 ? shortened.y : move.y,
                             free.z > 0 ? shortened.z : move.z, 0};
  }
};

inline bool has_deep_hits(const Findings& findings) {
  return std::ranges::any_of(findings.bodies,
                             [](const BodyFindings& body) { return body.shallow_until < 1; });
}

/// Brings the iterate back along its path from the safe move.
template <Executor Exec>
class Shortener {
 public:
  Shortener(Exec& exec, const Layout& layout, const Vertices& vertices, const Handles& handles)
      : exec_(exec),
        layout_(layout),
        vertices_(vertices),
        handles_(handles),
        plan_(exec.memory(), layout.body_count() + 1),
        clusters_(exec.memory(), layout.cluster_vertices),
        cluster_moves_(exec.memory(), clusters_.size()),
        host_moves_(clusters_.size()) {}

  /// An iterate that flies deep into something is a poor start. Returns whether it did.
  bool draw_back(const Findings& findings) {
    if (!has_deep_hits(findings)) return false;
    shorten(plan(findings, &BodyFindings::shallow_until), false);
    return true;
  }

  /// See plan_shortening().
  PerBody<Float4> plan(const Findings& findings, float BodyFindings::*until) {
    exec_.for_ranges("safety/shorten", clusters_.span(), SumMoves{vertices_.view(), cluster_moves_.span()});
    cluster_moves_.download(host_moves_);
    return plan_shortening(layout_, handles_, findings, until, host_moves_);
  }

  void shorten(std::span<const Float4> keep, bool held_too) {
    plan_.upload(keep);
    exec_.for_each("safety/shorten", layout_.vertex_count(),
                   ShortenBodies{vertices_.view(), plan_.span(), held_too});
  }

 private:
  Exec& exec_;
  const Layout& layout_;
  const Vertices& vertices_;
  const Handles& handles_;
  Buffer<Float4> plan_;
  Buffer<Range> clusters_;
  Buffer<Float4> cluster_moves_;
  std::vector<Float4> host_moves_;
};

}  // namespace pliant
