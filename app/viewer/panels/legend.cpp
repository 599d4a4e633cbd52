#include <fmt/format.h>

#include <algorithm>

#include "app/viewer/panels/panels.hpp"

namespace pliant {
namespace {

void draw_scale(double high) {
  constexpr int bands = 32;
  ImGui::Dummy(dp(192, 10));
  const ImRect bar(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const auto edge = [&](int band) { return ImLerp(bar.Min.x, bar.Max.x, static_cast<float>(band) / bands); };
  const auto tint = [](int band) { return from_srgb(legend_colour(static_cast<float>(band) / bands)); };
  for (int band = 0; band < bands; ++band) {
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({edge(band), bar.Min.y}, {edge(band + 1), bar.Max.y},
                                                        tint(band), tint(band + 1), tint(band + 1),
                                                        tint(band));
  }
  const UsingFont small(Font::small);
  for (const float fraction : {0.0F, 0.5F, 1.0F}) {
    paint_text({ImLerp(bar.Min.x, bar.Max.x, fraction), bar.Max.y + dp(5)}, {fraction, 0},
               with_unit(fraction * high, ""), colour::faint_ink);
  }
  ImGui::Dummy(dp(0, 11));
}

void draw_sweep_colours(int count) {
  draw_label(fmt::format("PBNG sweeps in {} colours", count));
  const int shown = std::clamp(count, 1, distinct_sweep_colours);
  ImGui::Dummy(dp(192, 10));
  const ImVec2 size(dp(192) / static_cast<float>(shown), dp(10));
  for (int number = 0; number < shown; ++number) {
    const ImVec2 corner = ImGui::GetItemRectMin() + ImVec2(static_cast<float>(number) * size.x, 0);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, from_srgb(sweep_colour(number)));
  }
}

}  // namespace

void draw_legend(const Desk& desk, const ImRect& free) {
  const Insight& insight = desk.player.frame().insight;
  if (insight.paint == Paint::body) return;
  draw_card("Legend", free.Max - dp(0, desk.shows_panels ? 36 : 0), {1, 1}, {0, 0}, dp(12, 9), [&] {
    if (insight.paint == Paint::sweep_colours)
      return draw_sweep_colours(static_cast<int>(insight.typical_high));
    draw_label(insight.paint == Paint::strain ? "Strain" : "Stress");
    ImGui::SameLine();
    draw_label(insight.unit, colour::faint_ink);
    draw_scale(desk.legend.high());
  });
}

}  // namespace pliant
