#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <vector>

#include "app/render/camera.hpp"
#include "app/render/look.hpp"

namespace pliant {

/// The unit vector towards the one light that casts shadows.
inline constexpr glm::dvec3 towards_sun{-0.28, 0.864, 0.4184};

/// A round patch of a body, or with an infinite radius all of it, drawn in another tint.
struct Highlight {
  enum class Kind { hovered, held, pinned, selected };
  int body = -1;
  glm::dvec3 centre{0};
  double radius = 0;
  Kind kind = Kind::held;
  std::vector<int> vertices{};  ///< Within the body: the tint keeps near to them. Empty: it fills its ball.

  bool operator==(const Highlight&) const = default;
};

/// All that decides a picture, apart from the geometry.
struct View {
  Camera camera;
  glm::ivec2 size{1};  ///< Of the image, in pixels.
  std::optional<double> ground_height;
  std::vector<Highlight> highlights;
  Look look;
  float legend_high = 1;  ///< The strain or stress at the top of the colour scale.

  /// From below, the ground is left out so that undersides can be inspected.
  [[nodiscard]] bool shows_ground() const { return ground_height && camera.eye().y > *ground_height; }
  /// In pixels. A larger picture looks the same, but sharper.
  [[nodiscard]] float line_width() const {
    return std::max(1.0F, static_cast<float>(std::min(size.x, size.y)) / 900);
  }
  /// How many times finer than usual shadows must be for their texels not to show.
  [[nodiscard]] int fineness() const { return line_width() < 1.5F ? 1 : 2; }

  bool operator==(const View&) const = default;
};

}  // namespace pliant
