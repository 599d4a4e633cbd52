#pragma once

#include <filesystem>
#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

namespace pliant::test {

/// The pixels that show a scene's first solid, which is coral. They count from the top left.
struct Silhouette {
  int area = 0;
  glm::ivec2 min{0};
  glm::ivec2 max{0};
  glm::dvec2 centre{0};
  glm::ivec2 inner_pixel{0};  ///< Near the centre, and well inside the outline.
};

class Screenshot {
 public:
  /// Reads the file in which Xvfb keeps a 24-bit screen.
  explicit Screenshot(const std::filesystem::path& xwd_file);

  [[nodiscard]] glm::ivec3 colour_at(glm::ivec2 pixel) const { return pixels_[pixel.y * size_.x + pixel.x]; }
  [[nodiscard]] Silhouette silhouette() const;
  /// Whether the first solid shows just around `pixel`, which the cursor's own mark may hide.
  [[nodiscard]] bool shows_solid_at(glm::ivec2 pixel) const;
  /// From the top to the bottom of the first solid, in one column of pixels.
  [[nodiscard]] int solid_height_at(int x) const;
  void save_png(const std::filesystem::path& path) const;

 private:
  [[nodiscard]] bool shows_solid(int x, int y) const;

  glm::ivec2 size_{0};
  std::vector<glm::u8vec3> pixels_;
};

}  // namespace pliant::test
