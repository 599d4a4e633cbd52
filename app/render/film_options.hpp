#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <optional>

#include "app/render/look.hpp"

namespace pliant {

struct FilmOptions {
  std::filesystem::path video;  ///< Empty: none.
  std::filesystem::path image;  ///< A PNG of the last frame. Empty: none.
  glm::ivec2 size{1280, 720};
  Look look;
  std::optional<float> legend_high;  ///< See View. Empty: the highest typical value so far.

  [[nodiscard]] bool makes_files() const { return !video.empty() || !image.empty(); }
};

}  // namespace pliant
