#pragma once

#include <fmt/core.h>

#include <glm/vec2.hpp>
#include <string>
#include <vector>

#include "engine/scene/shape_mesh.hpp"
#include "tests/support/paths.hpp"

// OBJ text for tests. Faces use relative indices, so that samples can be joined.
namespace pliant::test {

/// An anticlockwise outline, swept from z = `bottom` to `top`. The last face is the one on top.
inline std::string prism_obj(const std::vector<glm::dvec2>& outline, double bottom, double top) {
  const int n = static_cast<int>(outline.size());
  std::string text;
  for (const double z : {bottom, top}) {
    for (const glm::dvec2& point : outline) text += fmt::format("v {} {} {}\n", point.x, point.y, z);
  }
  std::string below = "f";
  std::string above = "f";
  for (int i = 0; i < n; ++i) {
    const int next = (i + 1) % n;
    text += fmt::format("f {} {} {} {}\n", i - 2 * n, next - 2 * n, next - n, i - n);
    below += fmt::format(" {}", -n - 1 - i);
    above += fmt::format(" {}", i - n);
  }
  return text + below + "\n" + above + "\n";
}

inline std::string cube_obj(double low = 0, double high = 1) {
  return prism_obj({{low, low}, {high, low}, {high, high}, {low, high}}, low, high);
}

inline BodyMesh solid_from_obj(const std::string& text, int tets = 500) {
  return solid_mesh(MeshFile{TempDir().write("sample.obj", text)}, tets, 1);
}

inline BodyMesh collider_from_obj(const std::string& text) {
  return collider_mesh(MeshFile{TempDir().write("sample.obj", text)}, {}, 1);
}

}  // namespace pliant::test
