#include "app/cli/film_arguments.hpp"

#include <fmt/core.h>

#include <cmath>

#include "app/video/image.hpp"
#include "app/video/video_format.hpp"
#include "engine/error.hpp"
#include "engine/import/words.hpp"

namespace pliant {

std::filesystem::path video_argument(const std::string& file) {
  video_format_of(file);
  return file;
}

std::filesystem::path image_argument(const std::string& file) {
  if (extension_of(file) != ".png")
    throw InputError(fmt::format("--image {}: the name must end in .png", file));
  return file;
}

glm::ivec2 size_argument(const std::string& text) {
  const std::size_t times = text.find_first_of("xX");
  const std::optional<int> width = parse_number<int>(text.substr(0, times));
  const std::optional<int> height = parse_number<int>(text.substr(times + 1));
  if (times == std::string::npos || !width || !height)
    throw InputError(fmt::format("--size {}: must be WxH in pixels, as in 1920x1080", text));
  const glm::ivec2 size(*width, *height);
  check_image_size(size);
  return size;
}

float paint_max_argument(const std::string& text) {
  const auto value = static_cast<float>(parse_number<double>(text).value_or(0));
  if (!std::isnormal(value) || value < 0)
    throw InputError(fmt::format("--paint-max {}: must be a positive number", text));
  return value;
}

}  // namespace pliant
