#include "engine/scene/load_scene.hpp"
#include "engine/start/parted_state.hpp"
#include "tests/engine/contact_start/start_scenes.hpp"
#include "tests/engine/scene/scene_errors.hpp"
#include "tests/support/paths.hpp"

namespace pliant::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

BodyDescription cloth(BodyDescription body) {
  body.kind = BodyKind::cloth;
  return body;
}

BodyDescription sheet(std::string name, glm::dvec3 position, double side = 0.8, int cells = 5) {
  BodyDescription body = cloth(box(std::move(name), position));
  body.shape = SheetShape{glm::dvec2(side), glm::ivec2(cells)};
  return body;
}

std::string refusal_to_start(const Model& model) {
  return refusal_of([&] { parted_positions(model); });
}

class ClothStart : public InEveryFrame {};
INSTANTIATE_TEST_SUITE_P(Start, ClothStart, every_frame());

TEST_P(ClothStart, IsPartedFromWhatItTouches) {
  const BodyDescription cube = box("cube", {0, -0.5, 0});
  const BodyDescription flat = sheet("a", {0, 0, 0});
  const std::vector<Model> models = {
      model_of({flat}, 0),
      model_of({flat, cube}),
      model_of({flat, collider(cube)}),
      model_of({flat, sheet("b", {0.13, 0, 0.2})}),
      model_of({flat, sheet("b", {0.8, 0, 0})}),
      model_of({flat, box("cube", {0, 0.5, 0})}, 0),
      model_of({turned(sheet("a", {0, 0.4, 0}), {90, 0, 0})}, 0),
      model_of({flat, collider(box("left", {-0.9, 0, 0})), collider(box("right", {0.9, 0, 0}))}),
      model_of({cloth(ball("balloon", {0, 0.5, 0}))}, 0),
      model_of({cloth(ball("skin", {0, 0, 0})), collider(ball("form", {0, 0, 0}))}),
  };
  for (const Model& model : models)
    EXPECT_EQ(parting_fault(framed(model), 3), std::nullopt) << &model - models.data();
}

TEST_P(ClothStart, IsRefusedWhereItCrossesOrIsBuried) {
  const BodyDescription flat = sheet("a", {0, 0, 0});
  for (const BodyDescription& other : {turned(sheet("b", {0, 0.1, 0}), {50, 0, 0}), box("b", {0.5, 0.1, 0}),
                                       collider(box("b", {0.5, 0.1, 0}))}) {
    EXPECT_THAT(refusal_to_start(framed(model_of({flat, other}))),
                AllOf(HasSubstr("'a' and 'b' overlap at the start, near ["), Not(HasSubstr("pbng"))));
  }
  EXPECT_THAT(refusal_to_start(framed(model_of({flat}, 0.01))), HasSubstr("below the ground"));
  EXPECT_THAT(refusal_to_start(framed(model_of({flat, box("b", {0, 0, 0})}))),
              HasSubstr("'a' starts inside body 'b'"));
}

TEST_P(ClothStart, StaysWhereItIsInsideOrRoundAShell) {
  const Model model = framed(
      model_of({sheet("a", {0, 0, 0}, 0.5), cloth(ball("b", {0, 0, 0})),
                collider(box("c", {0, 0, 0}, 1, glm::dvec3(2))), box("d", {0, 0.2, 0}, 1, glm::dvec3(0.1))}));
  EXPECT_EQ(parted_positions(model), model.positions());
}

TEST(StartingCloth, LayersStackFlatInTheirOrder) {
  const Model model = model_of(std::vector(10, sheet("a", {0, 0, 0})), 0);
  EXPECT_EQ(parting_fault(model, 10.01), std::nullopt);
  const std::vector<glm::dvec3> parted = parted_positions(model);
  double below = 0;
  for (const Body& body : model.bodies) {
    const Bounds bounds = bounds_of(std::span(parted).subspan(body.first_vertex, body.mesh.positions.size()));
    EXPECT_EQ(bounds.min.y, bounds.max.y);
    EXPECT_GT(bounds.min.y, below);
    below = bounds.min.y;
  }
}

TEST(StartingCloth, OnACollidersWallMovesOutOfIt) {
  for (const double side : {-0.5, 0.5}) {
    const Model model =
        model_of({turned(sheet("a", {0, 0, side}), {90, 0, 0}), collider(box("b", {0, 0, 0}))});
    EXPECT_GT(std::abs(parted_positions(model)[0].z), 0.5);
  }
}

TEST(StartingCloth, IsRefusedWhereItCrossesItself) {
  TempDir directory;
  BodyDescription body = sheet("a", {0, 0, 0});
  const Model flat = model_of({body});
  std::vector<glm::dvec3> folded = flat.positions();
  folded[0] = {0.1, 0, 0.1};
  EXPECT_THAT(refusal_of([&] { parted_state(flat, folded); }), HasSubstr("'a' overlaps itself"));
  body.shape = MeshFile{
      directory.write("a.obj", "v 0 0 0\nv 4 0 0\nv 0 0 4\nv 1 -1 1\nv 1 1 1\nv 9 0 9\nf 1 2 3\nf 4 5 6\n")};
  EXPECT_THAT(refusal_to_start(model_of({body})),
              AllOf(HasSubstr("'a' overlaps itself"), HasSubstr("near [")));
}

TEST(StartingCloth, GarmentsFromFilesStart) {
  for (const std::string name : {"skirt2011", "tshirt1000-tri"}) {
    const std::filesystem::path path = data_path("meshes/" + name + ".obj");
    if (!exists(path)) GTEST_SKIP() << path << " is absent";
    EXPECT_EQ(parting_fault(build_model(load_scene(path, {"body." + name + ".kind=cloth"})), 0),
              std::nullopt);
  }
}

}  // namespace
}  // namespace pliant::test
