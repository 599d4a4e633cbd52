// The colours that insight.hpp declares.
#include <algorithm>
#include <array>
#include <cstdio>
#include <glm/common.hpp>

#include "app/render/insight.hpp"

namespace pliant {
namespace {

/// Coral, teal, amber, blue, rose, green, violet. Neighbours in the list differ most, and its length is prime
/// so that rows of bodies do not make stripes.
constexpr std::array<glm::vec3, 7> body_colours{{{0.95F, 0.45F, 0.36F},
                                                 {0.20F, 0.68F, 0.66F},
                                                 {0.98F, 0.74F, 0.28F},
                                                 {0.33F, 0.53F, 0.89F},
                                                 {0.93F, 0.53F, 0.68F},
                                                 {0.53F, 0.75F, 0.37F},
                                                 {0.60F, 0.49F, 0.86F}}};
constexpr glm::vec3 glass_colour{0.70F, 0.82F, 0.96F};

/// From indigo through magenta and orange to pale yellow, in equal steps of Oklab's lightness: 0.42 to 0.94.
constexpr std::array<glm::vec3, 7> legend_stops{{{0.21F, 0.27F, 0.58F},
                                                 {0.48F, 0.27F, 0.70F},
                                                 {0.76F, 0.27F, 0.65F},
                                                 {0.95F, 0.37F, 0.45F},
                                                 {1.00F, 0.57F, 0.29F},
                                                 {1.00F, 0.76F, 0.29F},
                                                 {0.98F, 0.94F, 0.52F}}};

}  // namespace

glm::vec3 legend_colour(float fraction) {
  constexpr int last = legend_stops.size() - 1;
  const float place = fraction > 0 ? std::min(fraction, 1.0F) * last : 0;
  const int below = std::min(static_cast<int>(place), last - 1);
  return glm::mix(legend_stops[below], legend_stops[below + 1], place - static_cast<float>(below));
}

/// The bodies' colours, then the same darker, then paler.
glm::vec3 sweep_colour(int number) {
  const glm::vec3 hue = body_colours[number % body_colours.size()];
  const std::array shades{hue, 0.6F * hue, 0.55F + 0.45F * hue};
  static_assert(distinct_sweep_colours == shades.size() * body_colours.size());
  return shades[number % distinct_sweep_colours / body_colours.size()];
}

glm::vec3 body_colour(const Model& model, int body) {
  if (!model.bodies[body].is_soft()) return glass_colour;
  // A ball keeps its colour when older ones are taken away, and never has the first body's.
  unsigned number = 0;
  if (std::sscanf(model.description.bodies[body].name.c_str(), "thrown-%5u", &number) == 1)
    return body_colours[body_colours.size() - 1 - number % (body_colours.size() - 1)];
  const auto earlier = std::count_if(model.bodies.begin(), model.bodies.begin() + body,
                                     [](const Body& other) { return other.is_soft(); });
  return body_colours[earlier % body_colours.size()];
}

}  // namespace pliant
