#include "app/video/image.hpp"

#include <fmt/core.h>
#include <stb_image_write.h>

#include <algorithm>
#include <new>
#include <string>

#include "engine/error.hpp"
#include "engine/output_files.hpp"

namespace pliant {

void check_image_size(glm::ivec2 size) {
  if (std::min(size.x, size.y) >= smallest_image_side && std::max(size.x, size.y) <= largest_image_side)
    return;
  throw InputError(fmt::format("a picture cannot be {}x{}; give each side {} to {} pixels", size.x, size.y,
                               smallest_image_side, largest_image_side));
}

void write_png(const std::filesystem::path& file, const Image& image) {
  std::vector<std::uint8_t> rgb(image.pixels.size() / 4 * 3);
  for (std::size_t pixel = 0; 3 * pixel < rgb.size(); ++pixel)
    std::copy_n(&image.pixels[4 * pixel], 3, &rgb[3 * pixel]);

  std::string png;
  const auto append = [](void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
  };
  if (!stbi_write_png_to_func(append, &png, image.size.x, image.size.y, 3, rgb.data(), 0))
    throw std::bad_alloc();
  write_whole(file, png);
}

}  // namespace pliant
