#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <vector>

namespace pliant {

/// The most pixels along either side of a picture or video.
inline constexpr int largest_image_side = 4096;
inline constexpr int smallest_image_side = 2;

/// Throws InputError if a side is beyond those limits.
void check_image_size(glm::ivec2 size);

struct Image {
  glm::ivec2 size{0};
  /// sRGB, four bytes each, of which the last is unused; the top row first.
  std::vector<std::uint8_t> pixels;
};

/// The file appears whole or not at all. Throws, with the file's name and the cause.
void write_png(const std::filesystem::path& file, const Image& image);

}  // namespace pliant
