#include "engine/contact/broad_phase.hpp"

#include <gtest/gtest.h>

#include <set>

#include "engine/compute/cpu_executor.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/solver/vertices.hpp"
#include "tests/support/random_vectors.hpp"

namespace pliant::test {
namespace {

constexpr float reach = 0.03F;
constexpr float margin = 0.02F;

class BroadPhaseTest : public testing::TestWithParam<unsigned> {
 protected:
  const Model model = build_model(parse_scene(R"(
contact.enabled = false
ground.height = -0.3
body = [{ kind = "collider", box = { size = [2, 0.1, 2], cells = [2, 1, 1] }, rotate = [20, 0, 10] },
        { box = { cells = [3, 3, 2] }, rotate = [10, 20, 30] },
        { kind = "collider", box = { cells = [1, 1, 1] } },
        { sphere = {}, tets = 150, position = [0.6, 0.2, 0] }]
)",
                                              "test"));
  const Layout layout = lay_out(model, model.positions());
  const Surface surface =
      build_surface(layout.triangles, layout.rest, layout.body_of, layout.soft_vertices());
  CpuExecutor<Lanes> exec{2};
  BroadPhase<CpuExecutor<Lanes>> broad{exec, surface, layout.vertex_count(), true};
  std::vector<Float4> from = std::vector<Float4>(layout.vertex_count(), {0, 0, 0, reach});
  std::vector<Float4> to = from;
  Random random{GetParam()};

  void shake(std::vector<Float4>& offsets, double size) {
    for (int vertex = 0; vertex + 1 < layout.vertex_count(); ++vertex) {
      const Vec3<double> step = size * unit(random.vector());
      offsets[vertex] = offsets[vertex] + to_float4({step.x, step.y, step.z});
    }
  }

  std::set<Key> find() {
    const Vertices vertices(exec.memory(), model, layout);
    const Buffer<Float4> starts(exec.memory(), from);
    const Buffer<Float4> ends(exec.memory(), to);
    broad.update({vertices.view().high, starts.span(), ends.span()}, vertices.view().rest_high);
    std::vector<Key> keys(broad.count());
    broad.keys().download(keys);
    EXPECT_EQ(std::ranges::adjacent_find(keys, std::greater_equal()), keys.end());
    return {keys.begin(), keys.end()};
  }

  /// The least distance of a pair at some moments of the path, or nothing if the two are no pair.
  [[nodiscard]] std::optional<double> nearest(const Primitive& a, const Primitive& b) const {
    const bool ground = &b == &surface.primitives.back();
    const auto is_triangle = [](const Primitive& p) { return !p.is_point() && !p.is_edge(); };
    if (!layout.is_soft(a.body) && !layout.is_soft(b.body)) return {};
    if (std::ranges::find_first_of(a.vertices, b.vertices) != std::end(a.vertices)) return {};
    const auto is_inner = [&](const Primitive& p) {
      return std::ranges::binary_search(surface.inner_points, &p - surface.primitives.data());
    };
    if (!ground && (is_inner(a) || is_inner(b))) return {};
    const bool edges = a.is_edge() && b.is_edge();
    if (!(ground ? a.is_point()
                 : edges || (a.is_point() && is_triangle(b)) || (is_triangle(a) && b.is_point())))
      return {};
    const Primitive& first = is_triangle(a) ? b : a;
    const Primitive& second = is_triangle(a) ? a : b;
    double least = huge;
    for (const double t : {0.0, 0.2, 0.4, 0.6, 0.8, 1.0}) {
      const auto at = [&](int vertex) {
        const glm::dvec3 x =
            layout.rest[vertex] + (1 - t) * to_dvec3(from[vertex]) + t * to_dvec3(to[vertex]);
        return Vec3<double>{x.x, x.y, x.z};
      };
      const Vec3<double> origin = at(first.vertices[0]);
      const auto pair = PairGeometry<double>::from(
          edges, at(edges ? first.vertices[1] : second.vertices[0]) - origin,
          at(second.vertices[edges ? 0 : 1]) - origin, at(second.vertices[2]) - origin);
      least = std::min(least, ground ? std::abs(pair.origin.y) : closest_points(pair).gap);
    }
    return least;
  }

  /// Every pair within `needed` is found, and nothing that is no pair or lies beyond `allowed`.
  void expect_brute_force(double needed, double allowed) {
    const std::set<Key> found = find();
    int near = 0;
    for (int a = 0; a < std::ssize(surface.primitives); ++a) {
      for (int b = a + 1; b < std::ssize(surface.primitives); ++b) {
        const std::optional<double> distance = nearest(surface.primitives[a], surface.primitives[b]);
        const bool is_found = found.contains(broad.names().key(a, b));
        ASSERT_TRUE(is_found ? distance && *distance < allowed : !distance || *distance > needed)
            << a << ' ' << b;
        near += is_found ? 1 : 0;
      }
    }
    EXPECT_GT(near, 200);
  }
};

TEST_P(BroadPhaseTest, MatchesBruteForceAtRestAlongPathsAndWhenCandidatesAreReused) {
  broad.set_allowance(std::vector<Float4>(layout.vertex_count(), {margin, reach / 2, 0, 0}));
  shake(from, 0.1);
  to = from;
  expect_brute_force(reach + 2 * margin - 1e-5, reach + 2 * margin + 1e-5);

  shake(to, 0.4);
  expect_brute_force(reach + 2 * margin - 1e-5, huge);

  const std::set<Key> before = find();
  from = to;
  shake(to, 0.99 * margin);
  EXPECT_EQ(find(), before);
  expect_brute_force(reach, huge);

  shake(to, 3 * margin);
  EXPECT_NE(find(), before);
}

INSTANTIATE_TEST_SUITE_P(Seeded, BroadPhaseTest, testing::Values(1, 2, 3));

}  // namespace
}  // namespace pliant::test
