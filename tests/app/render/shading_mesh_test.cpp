#include "app/render/shading_mesh.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "engine/scene/load_scene.hpp"

namespace pliant {
namespace {

Model model_of(std::string_view bodies) { return build_model(parse_scene(bodies, "shapes.toml")); }

TEST(ShadingMesh, GivesEachFaceOfABoxItsOwnFlatNormal) {
  const Model model = model_of("[[body]]\nbox = { size = [1, 1, 1], cells = [2, 2, 2] }");
  const ShadingMesh shading = build_shading_mesh(model);
  const std::vector<glm::dvec3>& positions = model.bodies[0].mesh.positions;

  EXPECT_EQ(shading.vertices.size(), 6U * 9);
  for (const ShadingMesh::Vertex& vertex : shading.vertices) {
    const glm::dvec3 point = positions[vertex.position];
    const auto normal = [&](int triangle) {
      const glm::ivec2 others = shading.fans[triangle];
      return glm::normalize(glm::cross(positions[others.x] - point, positions[others.y] - point));
    };
    EXPECT_NEAR(glm::dot(normal(vertex.fan_begin), point), 0.5, 1e-12) << "not outward";
    for (int triangle = vertex.fan_begin; triangle < vertex.fan_end; ++triangle) {
      EXPECT_LT(glm::distance(normal(triangle), normal(vertex.fan_begin)), 1e-12);
    }
  }
  // Twelve edges of two segments, each seen from two faces, each with two ends.
  EXPECT_EQ(shading.parts[0].creases.end - shading.parts[0].creases.begin, 12 * 2 * 2 * 2);
}

TEST(ShadingMesh, LeavesASphereInOnePiece) {
  const Model model = model_of("[[body]]\nsphere = { radius = 1 }");
  const ShadingMesh shading = build_shading_mesh(model);
  const std::size_t triangles = model.bodies[0].mesh.triangles.size();

  EXPECT_EQ(shading.vertices.size(), triangles / 2 + 2);  // Euler's formula.
  EXPECT_EQ(shading.fans.size(), 3 * triangles);
  EXPECT_EQ(shading.parts[0].creases.begin, shading.parts[0].creases.end);
}

TEST(ShadingMesh, DrawsEveryTriangleOfEveryBodyFromTheScenesPositions) {
  const Model model = model_of(R"([[body]]
                                  sphere = { radius = 1 }
                                  [[body]]
                                  kind = "collider"
                                  box = { size = [3, 3, 3], cells = [1, 2, 3] })");
  const ShadingMesh shading = build_shading_mesh(model);

  ASSERT_EQ(shading.parts.size(), 2U);
  for (int body = 0; body < 2; ++body) {
    EXPECT_EQ(shading.parts[body].kind == BodyKind::collider, body == 1);
    int index = shading.parts[body].triangles.begin;
    for (const glm::ivec3& triangle : model.bodies[body].mesh.triangles) {
      for (int corner = 0; corner < 3; ++corner) {
        EXPECT_EQ(shading.vertices[shading.indices[index++]].position,
                  model.bodies[body].first_vertex + triangle[corner]);
      }
    }
    EXPECT_EQ(index, shading.parts[body].triangles.end);
  }
}

}  // namespace
}  // namespace pliant
