#include "tests/app/viewer/screenshot.hpp"

#include <arpa/inet.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <stdexcept>

namespace pliant::test {

Screenshot::Screenshot(const std::filesystem::path& xwd_file) {
  std::ifstream file(xwd_file, std::ios::binary);
  file.exceptions(std::ios::failbit);
  std::array<std::uint32_t, 20> header{};
  file.read(reinterpret_cast<char*>(header.data()), sizeof(header));
  const std::uint32_t header_bytes = ntohl(header[0]);
  const std::uint32_t palette_bytes = 12 * ntohl(header[19]);
  size_ = {ntohl(header[4]), ntohl(header[5])};

  std::vector<glm::vec<4, std::uint8_t>> stored(static_cast<std::size_t>(size_.x) * size_.y);
  file.seekg(header_bytes + palette_bytes);
  file.read(reinterpret_cast<char*>(stored.data()), 4 * std::ssize(stored));
  for (const auto& bgr : stored) pixels_.emplace_back(bgr.z, bgr.y, bgr.x);
}

Silhouette Screenshot::silhouette() const {
  std::vector<glm::ivec2> covered;
  for (int y = 0; y < size_.y; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      if (shows_solid(x, y)) covered.emplace_back(x, y);
    }
  }
  if (covered.empty()) return {};

  Silhouette shape{.area = static_cast<int>(covered.size()), .min = covered[0], .max = covered[0]};
  for (const glm::ivec2& pixel : covered) {
    shape.min = glm::min(shape.min, pixel);
    shape.max = glm::max(shape.max, pixel);
    shape.centre += glm::dvec2(pixel) / static_cast<double>(shape.area);
  }
  shape.inner_pixel = std::ranges::min(covered, {}, [&](glm::ivec2 at) {
    constexpr int margin = 15;
    const bool inside = shows_solid(at.x - margin, at.y) && shows_solid(at.x + margin, at.y) &&
                        shows_solid(at.x, at.y - margin) && shows_solid(at.x, at.y + margin);
    return inside ? glm::distance(glm::dvec2(at), shape.centre) : std::numeric_limits<double>::infinity();
  });
  return shape;
}

bool Screenshot::shows_solid_at(glm::ivec2 pixel) const {
  constexpr int reach = 12;
  for (int y = pixel.y - reach; y <= pixel.y + reach; ++y) {
    for (int x = pixel.x - reach; x <= pixel.x + reach; ++x) {
      if (shows_solid(x, y)) return true;
    }
  }
  return false;
}

int Screenshot::solid_height_at(int x) const {
  int top = 0;
  int bottom = size_.y;
  while (top < bottom && !shows_solid(x, top)) ++top;
  while (top < bottom && !shows_solid(x, bottom - 1)) --bottom;
  return bottom - top;
}

void Screenshot::save_png(const std::filesystem::path& path) const {
  std::filesystem::create_directories(path.parent_path());
  if (!stbi_write_png(path.c_str(), size_.x, size_.y, 3, pixels_.data(), 0)) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

bool Screenshot::shows_solid(int x, int y) const {
  if (x < 0 || x >= size_.x || y < 0 || y >= size_.y) return false;
  const glm::ivec3 colour = colour_at({x, y});
  return colour.x > colour.y + 35 && colour.x > colour.z + 35;  // The ground and the panels are never red.
}

}  // namespace pliant::test
