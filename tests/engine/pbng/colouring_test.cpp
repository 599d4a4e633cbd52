#include "engine/solver/pbng/colouring.hpp"

#include <gtest/gtest.h>

#include <random>

#include "engine/scene/load_scene.hpp"

namespace pliant::test {
namespace {

struct Coloured {
  explicit Coloured(const std::string& scene, const std::vector<std::string>& overrides = {})
      : model(build_model(load_scene(scene, overrides))),
        layout(lay_out(model, model.positions())),
        colouring(layout, tets_by_vertex(layout.tets, layout.soft_vertices()),
                  std::vector<bool>(layout.soft_vertices(), true)) {}

  /// Of the solids' vertices among these.
  [[nodiscard]] int conflicts(const std::vector<int>& vertices) const {
    int count = 0;
    for (const int a : vertices) {
      for (const int b : vertices)
        count += a < b && b < layout.soft_vertices() && colouring.colour(a) == colouring.colour(b) ? 1 : 0;
    }
    return count;
  }

  [[nodiscard]] int conflicts(const std::vector<Int4>& contacts) const {
    int count = 0;
    for (const glm::ivec4& t : layout.tets) count += conflicts(std::vector{t.x, t.y, t.z, t.w});
    for (const Layout::Spring& s : layout.springs)
      count += conflicts(std::vector{s.vertex, s.anchors.x, s.anchors.y, s.anchors.z, s.anchors.w});
    for (const Int4& c : contacts) count += conflicts(std::vector{c[0], c[1], c[2], c[3]});
    return count;
  }

  Model model;
  Layout layout;
  Colouring colouring;
};

TEST(Colouring, TheStructuredBoxTakesFourColours) {
  for (const char* cells : {"[1, 1, 1]", "[5, 1, 2]", "[16, 16, 16]", "[31, 7, 12]"}) {
    const Coloured box("stretch-box", {"detail=1", std::string("body.box.box.cells=") + cells});
    EXPECT_EQ(box.colouring.lasting_count(), 4) << cells;
    EXPECT_EQ(box.conflicts(std::vector<Int4>()), 0);
  }
}

TEST(Colouring, NoRecolouringLeavesAConflictOrTouchesAnotherVertex) {
  for (const char* scene : {"arm", "hanging-blocks", "drag"}) {
    Coloured mesh(scene);
    std::vector<int> lasting(mesh.layout.soft_vertices());
    for (int vertex = 0; vertex < std::ssize(lasting); ++vertex)
      lasting[vertex] = mesh.colouring.colour(vertex);
    std::mt19937 random(7);
    // From contacts all over the scene, colliders included, to so many among a few vertices that they need
    // over 64 colours.
    for (const auto& [count, among] : std::vector<std::pair<int, int>>{{0, 1},
                                                                       {50, mesh.layout.vertex_count()},
                                                                       {5000, mesh.layout.vertex_count()},
                                                                       {20000, 100},
                                                                       {10, 300},
                                                                       {0, 1}}) {
      std::vector<Int4> contacts(count);
      std::vector<bool> touched(mesh.layout.vertex_count());
      for (Int4& contact : contacts) {
        for (int& vertex : contact.at) touched[vertex = static_cast<int>(random() % among)] = true;
      }
      const Lists added = mesh.colouring.recolour(contacts);
      ASSERT_EQ(mesh.conflicts(contacts), 0) << scene << ' ' << count;

      std::vector<int> expected = lasting;
      for (int colour = 0; colour < added.size(); ++colour) {
        for (const int vertex : added[colour]) {
          ASSERT_TRUE(touched[vertex]);
          expected[vertex] = mesh.colouring.lasting_count() + colour;
        }
      }
      for (int vertex = 0; vertex < std::ssize(lasting); ++vertex)
        ASSERT_EQ(mesh.colouring.colour(vertex), expected[vertex]);
    }
  }
}

}  // namespace
}  // namespace pliant::test
