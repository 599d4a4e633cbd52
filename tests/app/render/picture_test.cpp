// Real frames, drawn through EGL and judged by their pixels.
#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <random>
#include <set>

#include "app/render/headless_context.hpp"
#include "app/render/renderer.hpp"
#include "engine/scene/load_scene.hpp"
#include "tests/app/render/pick_oracle.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/pinned_sheet.hpp"

namespace pliant {
namespace {

constexpr std::string_view cube = "[[body]]\nbox = { size = [1, 1, 1], cells = [4, 4, 4] }\n";

class Picture : public testing::Test {
 protected:
  Picture() {
    view.size = {200, 200};
    view.camera.set_viewport({view.size});
    view.camera.place({{0, 0, 3}, {0, 0, 0}});
  }
  ~Picture() override { EXPECT_EQ(glGetError(), GL_NO_ERROR); }

  void load(const SceneDescription& scene) {
    model = std::make_shared<const Model>(build_model(scene));
    geometry.emplace(std::make_shared<const PreparedScene>(model), *device);
    move_to(model->positions());
  }
  void load(std::string_view text) { load(parse_scene(text, "picture.toml")); }

  void move_to(const std::vector<glm::dvec3>& positions) {
    std::vector<Float4> stored;
    for (const glm::vec3 point : positions) stored.push_back({point.x, point.y, point.z, 0});
    geometry->set_positions(stored);
  }

  /// From 0 to 1, where `point` shows.
  glm::vec3 colour_at(const glm::dvec3& point) {
    renderer.draw(*geometry, view);
    const glm::ivec2 pixel = view.camera.pixel_of(point);
    const Image image = renderer.canvas().read();
    const std::uint8_t* bytes = &image.pixels.at(4L * (pixel.y * view.size.x + pixel.x));
    return glm::vec3(bytes[0], bytes[1], bytes[2]) / 255.0F;
  }

  /// Lighting changes a colour's brightness, but hardly its hue.
  static bool is_lit(const glm::vec3& seen, const glm::vec3& paint) {
    return glm::distance(glm::normalize(seen), glm::normalize(paint)) < 0.05F;
  }

  glm::dvec3 position_of(const SurfacePoint& point) {
    return glm::dmat3(geometry->position(point.vertices.x), geometry->position(point.vertices.y),
                      geometry->position(point.vertices.z)) *
           point.weights;
  }

  const glm::dvec3 in_a_face{0.08, 0.21, 0.5};
  HeadlessContext context;
  std::shared_ptr<Device> device = make_cpu_device(1);
  Renderer renderer;
  std::shared_ptr<const Model> model;
  std::optional<SceneGeometry> geometry;
  View view;
};

TEST_F(Picture, ShowsABodyInItsColourTheRightWayUp) {
  load(std::string(cube) + "position = [0, 0.6, 0]");
  EXPECT_TRUE(is_lit(colour_at({0, 0.4, 0.5}), body_colour(*model, 0)));
  EXPECT_FALSE(is_lit(colour_at({0, -0.4, 0.5}), body_colour(*model, 0)));
}

TEST_F(Picture, ClothHasAPalerBack) {
  load(test::pinned_sheet);
  view.camera.place({{0, 2, 1}, {0, 0, 0}});
  const glm::vec3 above = colour_at({0, 0, 0});
  view.camera.place({{0, -2, 1}, {0, 0, 0}});
  const glm::vec3 below = colour_at({0, 0, 0});
  EXPECT_GT(below.z / below.x, above.z / above.x + 0.15F);
}

TEST_F(Picture, PaintsASimulationsStrainByTheLegend) {
  load(std::string("solver = 'pbng'\nquasistatic = false\n") + std::string(cube));
  Simulation simulation(model, device);
  State state{model->positions(), simulation.velocities()};
  for (glm::dvec3& point : state.positions) point.x *= 1.25;
  simulation.set_state(state);
  view.look.paint = Paint::strain;
  const Insight insight = inspect(simulation, view.look);
  EXPECT_NEAR(insight.typical_high, 0.25, 1e-5);
  geometry->set_insight(insight);
  for (const float fraction : {0.1F, 0.5F, 3.0F}) {
    view.legend_high = 0.25F / fraction;
    EXPECT_TRUE(is_lit(colour_at(in_a_face), legend_colour(fraction))) << fraction;
  }

  view.look.paint = Paint::sweep_colours;
  EXPECT_TRUE(is_lit(colour_at(in_a_face), body_colour(*model, 0))) << "strains are not sweeps";
  geometry->set_insight(inspect(simulation, view.look));
  EXPECT_LT(glm::distance(colour_at({0.01, 0.01, 0.5}), colour_at({0.08, 0.01, 0.5})), 0.02F) << "crisp";
  EXPECT_GT(glm::distance(colour_at({0.01, 0.01, 0.5}), colour_at({0.24, 0.01, 0.5})), 0.1F);
}

TEST_F(Picture, DrawsEdgesAndContacts) {
  load(cube);
  const glm::dvec3 on_an_edge(0.001, 0.1, 0.5);
  const glm::vec3 plain = colour_at(on_an_edge);
  view.look.wireframe = true;
  EXPECT_LT(colour_at(on_an_edge).x, 0.85F * plain.x);
  EXPECT_NEAR(colour_at(in_a_face).x, plain.x, 0.02F);

  Insight insight;
  insight.contacts = {{0.2F, 0.1F, -0.5F}};
  geometry->set_insight(insight);
  EXPECT_LT(colour_at(insight.contacts[0]).z, 0.5F);
  view.look.contacts = true;
  EXPECT_GT(colour_at(insight.contacts[0]).z, 0.7F);
}

TEST_F(Picture, EachKindOfHighlightLooksDifferentAndKeepsToItsPatch) {
  using enum Highlight::Kind;
  load(cube);
  const glm::dvec3 outside(-0.4, -0.4, 0.5);
  const glm::vec3 plain = colour_at(outside);
  std::vector<glm::vec3> seen{colour_at(in_a_face)};
  for (const Highlight::Kind kind : {hovered, held, pinned, selected}) {
    view.highlights = {{0, {0.4, -0.4, 0.5}, 0.1, pinned}, {0, in_a_face, 0.2, kind}, {1, outside, 1, held}};
    const glm::vec3 colour = colour_at(in_a_face);
    for (const glm::vec3& other : seen) EXPECT_GT(glm::distance(colour, other), 0.02F);
    seen.push_back(colour);
    EXPECT_EQ(colour_at(outside), plain);
  }
  view.highlights = {{0, {}, std::numeric_limits<double>::infinity(), selected}};
  EXPECT_GT(colour_at(outside).y, plain.y + 0.05F);
}

TEST_F(Picture, AHighlightKeepsNearToItsVertices) {
  load("[[body]]\nbox = { size = [1, 1, 1], cells = [10, 10, 1] }");
  const glm::dvec3 left(-0.4, 0.02, 0.5);
  const glm::dvec3 right(0.4, 0.02, 0.5);
  const glm::vec3 plain = colour_at(right);
  view.highlights = {{0, {0, 0, 0.5}, 0.6, Highlight::Kind::pinned}};
  const glm::vec3 tinted = colour_at(left);
  ASSERT_NE(colour_at(right), plain);
  for (int vertex = 0; vertex < model->vertex_count; ++vertex) {
    if (geometry->position(vertex).x < -0.25) view.highlights[0].vertices.push_back(vertex);
  }
  EXPECT_EQ(colour_at(left), tinted);
  EXPECT_EQ(colour_at(right), plain);
}

TEST_F(Picture, ABulkyColliderFromAFileHidesWhatIsBehindItButAThinOrFilledOneIsGlass) {
  test::TempDir folder;
  folder.write("gem.obj",
               "v 1 0 0\nv 0 1 0\nv -1 0 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n"
               "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\nf 1 4 6\n");
  const auto shows_the_cube = [&](const std::string& collider, const std::string& cube_z) {
    load(parse_scene(std::string(cube) + "scale = 0.4\nposition = [0, 0, " + cube_z +
                         "]\n[[body]]\nkind = 'collider'\nmesh = 'gem.obj'\n" + collider,
                     folder.path() / "gem.toml"));
    const glm::vec3 colour = colour_at({0.05, 0.05, 0});
    const bool shown = colour.x > colour.z;
    EXPECT_EQ(geometry->pick({{0.05, 0.05, 3}, {0, 0, -1}}, {}).value().body, shown ? 0 : 1);
    return shown;
  };
  EXPECT_FALSE(shows_the_cube("", "-2"));
  EXPECT_TRUE(shows_the_cube("scale = [1, 1, 0.05]", "-2"));
  EXPECT_TRUE(shows_the_cube("", "0"));
}

TEST_F(Picture, ACutIsSeenAndPickedWhereItLies) {
  load(cube);
  const Ray ray{{0.1, 0.2, 3}, {0, 0, -1}};
  for (const auto& [cut, depth] :
       {std::pair(Cut{2, 0.5}, 0.0), {Cut{2, 0.25}, -0.25}, {Cut{2, 0.5, true}, 0.5}}) {
    view.look.cut = cut;
    EXPECT_NEAR(position_of(geometry->pick(ray, view.look).value()).z, depth, 1e-6);
  }
  view.look.cut = Cut{0, 0.5};
  EXPECT_FALSE(geometry->pick(ray, view.look));
  EXPECT_TRUE(geometry->pick(ray, {}));
  EXPECT_FALSE(is_lit(colour_at({0.3, 0.2, 0.5}), body_colour(*model, 0)));
  EXPECT_TRUE(is_lit(colour_at({-0.4, 0.21, 0.5}), body_colour(*model, 0)));
  view.look.cut = Cut{0, 0};
  EXPECT_FALSE(is_lit(colour_at({-0.4, 0.21, 0.5}), body_colour(*model, 0)));
}

TEST_F(Picture, PickingAgreesWithTryingEveryTriangleAsBodiesMove) {
  load(load_scene("bridge"));
  view.camera.face(*model);
  std::mt19937 random(1);
  std::set<BodyKind> kinds;
  for (const double bend : {0.0, 0.3}) {
    std::vector<glm::dvec3> positions = model->positions();
    for (glm::dvec3& point : positions) point.y += bend * std::sin(4 * point.x);
    move_to(positions);
    positions = geometry->positions();
    for (int i = 0; i < 300; ++i) {
      const glm::dvec3 aim = positions[random() % positions.size()] + 0.003;
      const Ray ray{view.camera.eye(), aim - view.camera.eye()};
      const std::optional<SurfacePoint> expected = pick_soft_body(*model, positions, ray);
      const std::optional<SurfacePoint> found = geometry->pick(ray, {});
      if (found) kinds.insert(model->description.bodies[found->body].kind);
      ASSERT_EQ(found && model->bodies[found->body].is_soft(), expected.has_value());
      if (expected) {
        EXPECT_LT(glm::distance(position_of(*found), position_of(*expected)), 1e-9);
      }
    }
  }
  EXPECT_EQ(kinds.size(), 3);
}

}  // namespace
}  // namespace pliant
