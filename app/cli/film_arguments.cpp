#include "app/cli/film_arguments.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "app/video/image.hpp"
#include "app/video/video_format.hpp"
#include "engine/error.hpp"

namespace pliant {
namespace {

/// Whether all of `text` is the number.
template <class Number>
bool read_whole(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace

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
  glm::ivec2 size{0};
  if (times == std::string::npos || !read_whole(text.substr(0, times), size.x) ||
      !read_whole(text.substr(times + 1), size.y))
    throw InputError(fmt::format("--size {}: must be WxH in pixels, as in 1920x1080", text));
  check_image_size(size);
  return size;
}

float paint_max_argument(const std::string& text) {
  float value = 0;
  if (!read_whole(text, value) || !std::isnormal(value) || value < 0)
    throw InputError(fmt::format("--paint-max {}: must be a positive number", text));
  return value;
}

}  // namespace pliant
