#include <gtest/gtest.h>

#include <glm/gtc/quaternion.hpp>

#include "engine/compute/cpu_executor.hpp"
#include "engine/contact/contact_view.hpp"
#include "engine/mesh/tet_mesh.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/solver/descent/step_kernels.hpp"
#include "engine/solver/solid_kernels.hpp"
#include "tests/support/energies.hpp"
#include "tests/support/random_vectors.hpp"

// What the lane kernels assemble, against finite differences of energies in double precision.
namespace pliant::test {
namespace {

using Field = std::vector<glm::dvec3>;

Field random_field(Random& random, int count, double size) {
  Field field(count);
  for (glm::dvec3& value : field)
    value = size * glm::dvec3(random.uniform(), random.uniform(), random.uniform());
  return field;
}

Field unit_field(int count, int vertex, int axis) {
  Field field(count, glm::dvec3(0));
  field[vertex][axis] = 1;
  return field;
}

Buffer<Float4> upload(Memory& memory, const Field& field) {
  std::vector<Float4> values(field.size());
  std::ranges::transform(field, values.begin(), [](const glm::dvec3& value) { return to_float4(value); });
  return {memory, values};
}

/// The energy of `moves + t·direction`, as a function of t.
template <class Energy>
auto along(const Energy& energy, const Field& moves, const Field& direction) {
  return [&energy, moves, direction](double t) {
    Field moved = moves;
    for (std::size_t i = 0; i < moved.size(); ++i) moved[i] += t * direction[i];
    return energy(moved);
  };
}

/// `gradient(vertex)` and `diagonal(vertex)` give Float4s.
template <class Energy, class Gradient, class Diagonal>
void expect_derivatives(const Energy& energy, const Field& moves, int count, const Gradient& gradient,
                        const Diagonal& diagonal) {
  for (int coordinate = 0; coordinate < 3 * count; ++coordinate) {
    const auto [vertex, axis] = std::div(coordinate, 3);
    const auto line = along(energy, moves, unit_field(static_cast<int>(moves.size()), vertex, axis));
    const double curvature = second_derivative(line, 1e-4);
    EXPECT_NEAR(component(gradient(vertex), axis), first_derivative(line, 1e-6), 1e-5 * curvature + 1e-7);
    EXPECT_NEAR(component(diagonal(vertex), axis), curvature, 1e-3 * curvature + 1e-6);
  }
}

template <class Visit>
void for_each_batch(const SolidView& solids, const Visit& visit) {
  for (int tile = 0; tile < solids.tiles.size; ++tile) {
    for (int first = solids.tile_tets[tile].begin; first < solids.tile_tets[tile].end;
         first += width<Lanes>) {
      visit(tile, Items<Lanes>{first, first + width<Lanes> - 1});
    }
  }
}

TEST(ElasticTerm, GradientDiagonalAndCurvatureMatchFiniteDifferencesAfterALargeTurn) {
  constexpr double h = 0.01;
  for (const std::string_view name : material_model_names) {
    SCOPED_TRACE(name);
    const Model model = build_model(parse_scene("[[body]]\nname = 'a'\nbox = { cells = [2, 2, 1] }", "test",
                                                {"body.a.material.model=" + std::string(name)}));
    const Layout layout = lay_out(model, model.positions());
    CpuExecutor<Lanes> exec(1);
    const Vertices vertices(exec.memory(), model, layout);
    const Solids solids(exec.memory(), model, layout, block_size, true);
    exec.for_ranges("test/start", solids.view().tile_tets,
                    SetStartDeformation{solids.view(), vertices.view()});

    // Stretched, so that no tet's curvature is negative and left out.
    Random random(5);
    Field moves = random_field(random, layout.vertex_count(), 0.02);
    const glm::dquat turn = glm::angleAxis(2.5, glm::normalize(glm::dvec3(1, 2, 3)));
    for (int i = 0; i < layout.vertex_count(); ++i)
      moves[i] += 1.1 * (turn * layout.rest[i]) - layout.rest[i];
    const auto energy = [&](const Field& moved) {
      double sum = 0;
      for (const glm::ivec4& tet : layout.tets) {
        const auto edges = [&](const Field& x) {
          return glm::dmat3(x[tet.y] - x[tet.x], x[tet.z] - x[tet.x], x[tet.w] - x[tet.x]);
        };
        const glm::dmat3 f = (edges(layout.rest) + edges(moved)) * glm::inverse(edges(layout.rest));
        sum += h * h * signed_volume(corners_of(layout.rest, tet)) *
               energy_density(model.description.bodies[0].material, f);
      }
      return sum;
    };

    const Buffer<Float4> move_buffer = upload(exec.memory(), moves);
    const ElasticTerm term{solids.view(), move_buffer.span(), h, h};
    for_each_batch(term.solids, [&](int tile, Items<Lanes> tets) { term.add_gradient(tile, tets); });
    std::vector<Float4> gradient(layout.soft_vertices());
    for (int i = 0; i < layout.soft_vertices(); ++i) gradient[i] = term.solids.slots.total_at(i);
    for_each_batch(term.solids, [&](int tile, Items<Lanes> tets) { term.add_diagonal(tile, tets); });
    expect_derivatives(
        energy, moves, layout.soft_vertices(), [&](int i) { return gradient[i]; },
        [&](int i) { return term.solids.slots.total_at(i); });

    const Field direction = random_field(random, layout.vertex_count(), 1);
    const Buffer<Float4> direction_buffer = upload(exec.memory(), direction);
    double curvature = 0;
    for_each_batch(term.solids, [&](int tile, Items<Lanes> tets) {
      curvature +=
          xsimd::hadd(term.curvature(tile, tets, term.solids.gradient_of(tets, direction_buffer.span())));
    });
    EXPECT_NEAR(curvature, second_derivative(along(energy, moves, direction), 1e-4), 1e-3 * curvature);
  }
}

/// One contact among four vertices, whose closest points follow the moves.
class ContactTerm : public testing::TestWithParam<int> {
 protected:
  static constexpr double reach = 2.5;
  const bool edges = GetParam() % 2 == 1;
  Random random{static_cast<unsigned>(GetParam())};
  const Field start = random_field(random, 4, 1);
  const Field moves = random_field(random, 4, 0.01);
  const Field direction = random_field(random, 4, 1);

  Contact contact{};
  Response response{};
  std::array<Range, 4> by_vertex{{{0, 1}, {1, 2}, {2, 3}, {3, 4}}};
  std::array<int, 4> corners{0, 1, 2, 3};
  const ContactView view{{&contact, 1}, {&response, 1}, {}, {by_vertex.data(), 4}, {corners.data(), 4}};
  HostMemory memory;
  const Buffer<Float4> move_buffer = upload(memory, moves);

  [[nodiscard]] PairGeometry<double> geometry(const Field& moved) const {
    const auto offset = [&](int i) {
      const glm::dvec3 x = start[i] + moved[i] - start[0] - moved[0];
      return Vec3<double>{x.x, x.y, x.z};
    };
    return PairGeometry<double>::from(edges, offset(1), offset(2), offset(3));
  }

  static double barrier(double d) { return -std::pow(d - reach, 2) * std::log(d / reach); }

  void respond(float friction_limit) {
    const PairGeometry<double> pair = geometry(Field(4, glm::dvec3(0)));
    const Vec3<double> normal = closest_points(pair).normal;
    const auto row = [](const Vec3<double>& v, double w) { return to_float4({v.x, v.y, v.z}, w); };
    contact = {.vertices = {{0, 1, 2, 3}},
               .weights = {},
               .plane = {},
               .law = {reach, reach, 1e-3F, friction_limit},
               .anchor = {},
               .status = {1, was_idle, 1, edges ? 1.0F : 0.0F},
               .origin = row(pair.origin, normal.x),
               .u = row(pair.u, normal.y),
               .v = row(pair.v, normal.z)};
    view.follow(Items<Lanes>{0, 0}, move_buffer.span());
    view.respond(Items<Lanes>{0, 0}, move_buffer.span(), 0, 0);
  }

  [[nodiscard]] std::pair<Float4, Float4> at(int vertex) const {
    std::pair<Float4, Float4> sums{};
    view.add_at(vertex, sums.first, sums.second);
    return sums;
  }
};

TEST_P(ContactTerm, GradientIsThatOfTheBarrierOnTheTrueDistance) {
  respond(0);
  const auto energy = [&](const Field& moved) { return barrier(closest_points(geometry(moved)).gap); };
  for (int coordinate = 0; coordinate < 12; ++coordinate) {
    const auto [vertex, axis] = std::div(coordinate, 3);
    EXPECT_NEAR(component(at(vertex).first, axis),
                first_derivative(along(energy, moves, unit_field(4, vertex, axis)), 1e-6),
                1e-4 * response.gradient.w);
  }
}

TEST_P(ContactTerm, DiagonalAndLineMatchFiniteDifferencesWithTheNormalFixed) {
  constexpr double limit = 0.7;
  constexpr double give = friction_give * reach;
  respond(limit);
  const auto energy = [&](const Field& moved) {
    glm::dvec3 relative(0);
    for (int i = 0; i < 4; ++i) relative += static_cast<double>(component(contact.weights, i)) * moved[i];
    const double normal_part = glm::dot(to_dvec3(contact.plane), relative);
    const double slip = glm::length(relative - normal_part * to_dvec3(contact.plane));
    return barrier(contact.plane.w + normal_part) +
           limit * (slip < give ? slip * slip / (2 * give) : slip - give / 2);
  };
  expect_derivatives(
      energy, moves, 4, [&](int i) { return at(i).first; }, [&](int i) { return at(i).second; });

  const Buffer<Float4> direction_buffer = upload(memory, direction);
  const ContactLine<double> line(ContactLanes<double>(view.contacts, {0, 0}), move_buffer.span(),
                                 direction_buffer.span());
  const auto energy_along = along(energy, moves, direction);
  EXPECT_NEAR(line.curvature(), second_derivative(energy_along, 1e-4), 1e-3 * line.curvature());
  const float sliding = std::copysign(0.3F, static_cast<float>(-line.slope(0)));
  const double slope = first_derivative([&](double t) { return energy_along(sliding + t); }, 1e-6);
  EXPECT_NEAR(line.slope(sliding), slope, 1e-4 * (1 + std::abs(slope)));
}

INSTANTIATE_TEST_SUITE_P(Seeded, ContactTerm, testing::Range(0, 12));

// Compressed cloth curves downwards at first, so Newton's step points backwards and bounds nothing.
TEST(LineSearch, StepsUpToAStiffContactWhereTheCurvatureIsNegative) {
  Island island{.gp = -1, .growth = {-1, 0, 2}, .trial = 1};
  float slowness = 2;
  ChooseAlpha choose{};
  choose.v.islands = {&island, 1};
  choose.v.slowness = {&slowness, 1};
  choose.finish(0, {{10, 20, 40, 80, 0}, 0});
  EXPECT_GT(island.alpha, 0);
  EXPECT_LT(island.alpha, sample_fraction(0));
}

}  // namespace
}  // namespace pliant::test
