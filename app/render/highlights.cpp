#include "app/render/highlights.hpp"

#include <algorithm>

namespace pliant {

glm::vec4 highlight_tint(Highlight::Kind kind) {
  switch (kind) {
    case Highlight::Kind::hovered:
      return {1, 1, 1, 0.14F};
    case Highlight::Kind::held:
      return {1, 0.97F, 0.88F, 0.42F};
    case Highlight::Kind::pinned:
      return {0.20F, 0.32F, 0.66F, 0.9F};
    case Highlight::Kind::selected:
      break;
  }
  return {1, 0.95F, 0.70F, 0.22F};
}

void set_highlights(const Program& program, std::vector<Highlight> highlights, int body) {
  constexpr double everywhere = 1e18;  // m. Shaders need not handle infinity.
  std::erase_if(highlights, [&](const Highlight& one) { return one.body != body || one.radius <= 0; });
  std::stable_partition(highlights.begin(), highlights.end(),
                        [](const Highlight& one) { return one.kind == Highlight::Kind::pinned; });
  std::vector<glm::vec4> spheres;
  std::vector<glm::vec4> tints;
  for (const Highlight& one :
       std::span(highlights).last(std::min<std::size_t>(highlights.size(), most_highlights))) {
    spheres.emplace_back(one.centre, std::min(one.radius, everywhere));
    tints.push_back(highlight_tint(one.kind));
  }
  program.set("highlight_count", static_cast<int>(spheres.size()));
  program.set("highlight_spheres", spheres);
  program.set("highlight_tints", tints);
}

}  // namespace pliant
