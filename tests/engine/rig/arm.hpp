#pragma once

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>
#include <numbers>

#include "engine/output_files.hpp"
#include "tests/support/paths.hpp"

namespace pliant::test {

/// A glTF file of a square bar along x, from a shoulder at [0, 1, 0] through an elbow at [0.5, 1, 0] to [1,
/// 1, 0]. Its vertices are twice as large as that and about the origin, and its elbow is saved bent. In 1 s,
/// the clip "Bend" turns the elbow by 90° about z; "Lift" raises the shoulder by 0.5 m, with the elbow
/// straight.
class Arm {
 public:
  static constexpr int rings = 9;
  static constexpr double half_width = 0.0625;

  /// Without its end caps, it cannot be filled.
  explicit Arm(bool capped = true) {
    std::vector<glm::vec3> points;
    std::vector<glm::vec2> uvs;
    std::vector<glm::u16vec4> joints(4 * rings, {0, 1, 0, 0});
    std::vector<glm::vec4> weights;
    std::vector<int> corners;
    const auto quad = [&](int a, int b, int c, int d) { corners.insert(corners.end(), {a, b, c, a, c, d}); };
    for (int vertex = 0; vertex < 4 * rings; ++vertex) {
      const glm::dvec3 point = rest(vertex);
      points.emplace_back(2.0 * (point - glm::dvec3(0, 1, 0)));
      uvs.emplace_back(point.x, 0.25);
      weights.emplace_back(1 - forearm_share(point), forearm_share(point), 0, 0);
      const int next = vertex / 4 * 4 + (vertex + 1) % 4;
      if (vertex >= 4) quad(vertex - 4, next - 4, next, vertex);
    }
    if (capped) {
      quad(3, 2, 1, 0);
      quad(4 * rings - 4, 4 * rings - 3, 4 * rings - 2, 4 * rings - 1);
    }
    std::vector inverse_binds(2, glm::mat4(1));
    inverse_binds[1][3].x = -1;
    constexpr float root_half = std::numbers::sqrt2_v<float> / 2;

    file_["meshes"][0]["primitives"][0] = {{"indices", add(corners, "SCALAR", 5125)},
                                           {"attributes",
                                            {{"POSITION", add(points, "VEC3")},
                                             {"TEXCOORD_0", add(uvs, "VEC2")},
                                             {"JOINTS_0", add(joints, "VEC4", 5123)},
                                             {"WEIGHTS_0", add(weights, "VEC4")}}}};
    file_["skins"][0] = {{"joints", {1, 2}}, {"inverseBindMatrices", add(inverse_binds, "MAT4")}};
    animate(0, 2, "rotation", add<glm::vec4>({{0, 0, 0, 1}, {0, 0, root_half, root_half}}, "VEC4"));
    animate(1, 1, "translation", add<glm::vec3>({{0, 0, 0}, {0, 1, 0}}, "VEC3"));
    animate(1, 2, "rotation", add<glm::vec4>({{0, 0, 0, 1}, {0, 0, 0, 1}}, "VEC4"));
    file_["buffers"][0] = {{"uri", "arm.bin"}, {"byteLength", bytes_.size()}};
    folder_.write("bräs/arm.bin", bytes_);
    path = folder_.write("bräs/arm.GLTF", file_.dump());
  }

  static glm::dvec3 rest(int vertex) {
    const int ring = vertex / 4;
    return {ring / (rings - 1.0), 1 + ((vertex + 1) % 4 < 2 ? -half_width : half_width),
            vertex % 4 < 2 ? -half_width : half_width};
  }
  static double forearm_share(const glm::dvec3& point) { return std::clamp(4 * point.x - 1.5, 0.0, 1.0); }
  /// Where "Bend" has a point of the surface.
  static glm::dvec3 bent(const glm::dvec3& point, double seconds) {
    const double cos = std::cos(seconds * std::numbers::pi / 2);
    const double sin = std::sin(seconds * std::numbers::pi / 2);
    const double x = point.x - 0.5;
    const double y = point.y - 1;
    return glm::mix(point, {0.5 + cos * x - sin * y, 1 + sin * x + cos * y, point.z}, forearm_share(point));
  }

  /// A scene's table for the body "arm", with these further keys.
  [[nodiscard]] std::string body(const std::string& keys) const {
    return "\n[[body]]\nmesh = '" + path.string() + "'\n" + keys + "\n";
  }

  std::filesystem::path path;

 private:
  template <class T>
  std::size_t add(const std::vector<T>& values, const char* type, int component = 5126) {
    const std::size_t index = file_["accessors"].size();
    file_["bufferViews"][index] = {
        {"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", values.size() * sizeof(T)}};
    file_["accessors"][index] = {
        {"bufferView", index}, {"componentType", component}, {"type", type}, {"count", values.size()}};
    bytes_ += raw_bytes(std::span(values));
    return index;
  }

  void animate(int clip, int node, const char* what, std::size_t values) {
    const std::size_t times = add<float>({0, 1}, "SCALAR");
    nlohmann::json& animation = file_["animations"][clip];
    const std::size_t sampler = animation["samplers"].size();
    animation["samplers"][sampler] = {{"input", times}, {"output", values}};
    animation["channels"][sampler] = {{"sampler", sampler}, {"target", {{"node", node}, {"path", what}}}};
  }

  TempDir folder_;
  std::string bytes_;
  nlohmann::json file_ = nlohmann::json::parse(R"({
    "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "root", "translation": [0, 1, 0], "scale": [0.5, 0.5, 0.5], "children": [1, 3]},
              {"name": "shoulder", "children": [2]},
              {"name": "elbow", "translation": [1, 0, 0], "rotation": [0, 0.6, 0, 0.8]},
              {"name": "skin", "mesh": 0, "skin": 0}],
    "animations": [{"name": "Bend"}, {"name": "Lift"}]})");
};

}  // namespace pliant::test
