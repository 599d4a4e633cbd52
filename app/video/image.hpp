#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <vector>

namespace pliant {

/// The most pixels along either side of a picture or video.
inline constexpr int largest_image_side = 4096;

struct Image {
  glm::ivec2 size{0};
  std::vector<std::uint8_t>
      pixels;  ///< sRGB, four bytes each, of which the last is unused; the top row first.
};

/// The file appears whole or not at all. Throws, with the file's name and the cause.
void write_png(const std::filesystem::path& file, const Image& image);

}  // namespace pliant
