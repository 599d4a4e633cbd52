#pragma once

#include "app/render/prepared_scene.hpp"
#include "app/render/program.hpp"
#include "app/render/view.hpp"

namespace pliant {

/// On one body, where each has a bit of an integer. Beyond this many, pins are left out first.
inline constexpr int most_highlights = 32;

/// The colour in sRGB, and how much of it covers the body's own.
glm::vec4 highlight_tint(Highlight::Kind kind);

/// A view's highlights, as body.vert and body.frag take them.
class Highlights {
 public:
  void set(const PreparedScene& scene, const std::vector<Highlight>& highlights);
  /// Gives `program`, which is in use, those of one body, and texture unit 5.
  void bind(const Program& program, int body) const;

 private:
  struct OfBody {
    std::vector<glm::vec4> spheres;
    std::vector<glm::vec4> tints;
  };

  std::vector<OfBody> bodies_;
  BufferTexture masks_{GL_R32UI};  ///< By position: a bit for each of its body's highlights that may tint it.
};

}  // namespace pliant
