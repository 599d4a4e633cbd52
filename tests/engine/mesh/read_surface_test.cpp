#include "engine/import/read_surface.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdint>

#include "engine/error.hpp"
#include "engine/output_files.hpp"
#include "engine/scene/load_scene.hpp"
#include "tests/support/paths.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// One triangle with sides of `size` along x and y, whose morph target lifts its last corner by 1 along z.
std::filesystem::path write_gltf(TempDir& folder, float size, double weight, const std::string& uri = "a.bin",
                                 const std::string& buffer = "a.bin") {
  const std::vector<glm::vec3> points{{0, 0, 0}, {size, 0, 0}, {0, size, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 1}};
  folder.write("50%25/" + buffer, raw_bytes(std::span(points)));
  return folder.write("50%25/a%41.gltf", fmt::format(R"({{
    "asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
    "meshes": [{{"weights": [{}], "primitives": [{{"attributes": {{"POSITION": 0}}, "targets": [{{"POSITION": 1}}]}}]}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}},
                  {{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3, "byteOffset": 36}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 72}}], "buffers": [{{"uri": "{}", "byteLength": 72}}]}})",
                                                     weight, uri));
}

TEST(ReadGltf, FindsABufferByItsUri) {
  for (const auto& [uri, buffer] : {std::pair{"my%20cow.bin", "my cow.bin"},
                                    {"W%C3%BCrfel.bin", "Würfel.bin"},
                                    {"my cow.bin", "my cow.bin"},
                                    {"%2520.bin", "%20.bin"}}) {
    TempDir folder;
    EXPECT_EQ(read_surface(write_gltf(folder, 2, 0, uri, buffer)).positions.at(2), glm::dvec3(0, 2, 0))
        << uri;
  }
}

TEST(ReadGltf, AppliesDefaultMorphWeights) {
  TempDir folder;
  EXPECT_EQ(read_surface(write_gltf(folder, 2, 0.25)).positions.at(2), glm::dvec3(0, 2, 0.25));
}

TEST(ReadGltf, AsASceneItKeepsASmallSizeButNotAHugeOne) {
  TempDir folder;
  EXPECT_EQ(load_scene(write_gltf(folder, 0.02F, 0)).bodies[0].scale, glm::dvec3(1));
  EXPECT_EQ(load_scene(write_gltf(folder, 128, 0)).bodies[0].scale, glm::dvec3(1.0 / 128));
}

TEST(ReadStl, RefusesTextThatEndsBetweenFacets) {
  const std::string start =
      "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
      "0\nendloop\nendfacet\n";
  EXPECT_EQ(read_surface(TempDir().write("a.stl", start + "endsolid a\n")).positions.size(), 3U);
  EXPECT_THAT([&] { read_surface(TempDir().write("a.stl", start)); },
              ThrowsMessage<InputError>(HasSubstr("cut short")));
}

TEST(ReadStl, KnowsBinaryByItsSizeWhereItsCountHasNoZeroByte) {
  const std::uint32_t facets = 0x01010101;
  TempDir folder;
  // The NaNs end the reading at the first facet, with its place as only a binary file has it.
  const std::filesystem::path path = folder.write(
      "a.stl", fmt::format("{:80}{}{}", "solid", raw_bytes(std::span(&facets, 1)), std::string(50, '\xFF')));
  resize_file(path, 84 + 50UL * facets);
  EXPECT_THAT([&] { read_surface(path); }, ThrowsMessage<InputError>(HasSubstr("at byte 100")));
}

}  // namespace
}  // namespace pliant::test
