#include "app/viewer/gui/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/viewer/gui/widgets.hpp"
#include "app/viewer/legend_scale.hpp"

namespace pliant {
namespace {

constexpr std::array<ImU32, 6> tints{colour::accent,
                                     IM_COL32(240, 160, 48, 255),
                                     IM_COL32(46, 170, 140, 255),
                                     IM_COL32(150, 110, 220, 255),
                                     IM_COL32(232, 110, 140, 255),
                                     IM_COL32(168, 177, 192, 255)};

/// The heights at which the series are drawn.
std::vector<Series> levels_of(const Plot& plot) {
  std::vector<Series> levels = plot.series;
  for (std::size_t upper = 1; plot.kind == Plot::Kind::stacked && upper < levels.size(); ++upper) {
    std::ranges::transform(levels[upper].values, levels[upper - 1].values, levels[upper].values.begin(),
                           std::plus());
  }
  return levels;
}

/// From values to pixels, between round numbers that hold them all.
struct Axes {
  Axes(const Plot& plot, const std::vector<Series>& levels, std::size_t samples, const ImRect& place)
      : area(place),
        logarithmic(plot.kind == Plot::Kind::logarithmic),
        last(std::max<float>(samples, 2) - 1) {
    double least = logarithmic ? 1 : 0;
    double most = 0;
    const auto include = [&](const Series& series) {
      for (const double value : series.values) {
        if (!shows(value)) continue;
        least = std::min(least, value);
        most = std::max(most, value);
      }
    };
    std::ranges::for_each(levels, include);
    if (plot.limit) include(*plot.limit);
    if (most > 0) high = logarithmic ? std::pow(10, std::floor(std::log10(most)) + 1) : round_up(most);
    if (least < 0) low = -round_up(-least);
    if (most == 0 && least < 0) high = 0;
    if (logarithmic) low = std::clamp(std::pow(10, std::ceil(std::log10(least)) - 1), high * 1e-6, high / 10);
  }

  [[nodiscard]] bool shows(double value) const { return std::isfinite(value) && (!logarithmic || value > 0); }
  [[nodiscard]] ImVec2 at(std::size_t sample, double value) const {
    const double up =
        logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
    return {ImLerp(area.Min.x, area.Max.x, static_cast<float>(sample) / last),
            ImLerp(area.Max.y, area.Min.y, ImSaturate(static_cast<float>(up)))};
  }

  ImRect area;
  bool logarithmic;
  float last;
  double low = 0;
  double high = 1;
};

void draw_line(ImDrawList& layer, const Axes& axes, const std::vector<double>& values, ImU32 tint) {
  for (std::size_t sample = 1; sample < values.size(); ++sample) {
    if (!axes.shows(values[sample - 1]) || !axes.shows(values[sample])) continue;
    layer.AddLine(axes.at(sample - 1, values[sample - 1]), axes.at(sample, values[sample]), tint,
                  dp(15) / 10);
  }
}

void draw_area(ImDrawList& layer, const Axes& axes, const std::vector<double>& values, ImU32 tint) {
  const float width = axes.area.GetWidth() / static_cast<float>(values.size());
  for (std::size_t sample = 0; sample < values.size(); ++sample) {
    const float left = axes.area.Min.x + static_cast<float>(sample) * width;
    layer.AddRectFilled({left, axes.at(sample, values[sample]).y}, {left + width, axes.area.Max.y}, tint);
  }
}

void draw_limit(ImDrawList& layer, const Axes& axes, double value) {
  if (!axes.shows(value)) return;
  for (ImVec2 dash = ImFloor(axes.at(0, value)); dash.x + dp(4) < axes.area.Max.x; dash.x += dp(8)) {
    layer.AddRectFilled(dash, dash + dp(4, 1), colour::faint_ink);
  }
}

void draw_key(const Plot& plot) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  for (std::size_t index = 0; index < plot.series.size(); ++index) {
    const std::string& name = plot.series[index].name;
    const ImVec2 size(text_width(name) + dp(12), ImGui::GetFontSize());
    if (index > 0 && ImGui::GetItemRectMax().x + dp(8) + size.x <= right) ImGui::SameLine(0, dp(8));
    ImGui::Dummy(size);
    ImGui::GetWindowDrawList()->AddCircleFilled(ImGui::GetItemRectMin() + dp(4, 7), dp(4), tints.at(index));
    paint_text(ImGui::GetItemRectMax(), {1, 1}, name, colour::faint_ink);
  }
}

std::string read_out(double value, const std::string& unit) {
  return std::isnan(value) ? "none" : with_unit(value, unit);
}

void explain_sample(const Plot& plot, const Axes& axes, const std::vector<double>& times) {
  const float across = ImSaturate((ImGui::GetIO().MousePos.x - axes.area.Min.x) / axes.area.GetWidth());
  const auto sample = std::min<std::size_t>(std::lround(across * axes.last), times.size() - 1);
  ImGui::GetWindowDrawList()->AddLine(axes.at(sample, axes.low), axes.at(sample, axes.high), colour::ink);
  std::string text = fmt::format("At {:.3f} s", times[sample]);
  for (const Series& series : plot.series) {
    text += fmt::format("\n{}: {}", series.name, read_out(series.values[sample], plot.unit));
  }
  if (plot.limit)
    text += fmt::format("\n{}: {}", plot.limit->name, with_unit(plot.limit->values[0], plot.unit));
  explain_item(text);
}

}  // namespace

void draw_plot(const Plot& plot, const std::vector<double>& times, float height) {
  const std::vector<Series> levels = levels_of(plot);
  double latest = 0;
  for (const Series& series : plot.series) latest += series.values.back();
  draw_label(plot.title);
  align_right(text_width(read_out(latest, plot.unit)));
  draw_label(read_out(latest, plot.unit), colour::faint_ink);

  const UsingFont small(Font::small);
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, height});
  const ImRect area(ImGui::GetItemRectMin() + dp(42, 0), ImGui::GetItemRectMax());
  const Axes axes(plot, levels, times.size(), area);
  ImDrawList& layer = *ImGui::GetWindowDrawList();
  layer.AddRectFilled(area.Min, area.Max, colour::well, dp(3));
  paint_text(area.Min - dp(5, 0), {1, 0}, with_unit(axes.high, ""), colour::faint_ink);
  paint_text(area.GetBL() - dp(5, 0), {1, 1}, with_unit(axes.low, ""), colour::faint_ink);
  for (std::size_t index = levels.size(); index-- > 0;) {
    (plot.kind == Plot::Kind::stacked ? draw_area : draw_line)(layer, axes, levels[index].values,
                                                               tints.at(index));
  }
  if (plot.limit) draw_limit(layer, axes, plot.limit->values[0]);
  if (ImGui::IsItemHovered()) explain_sample(plot, axes, times);
  if (plot.series.size() > 1) draw_key(plot);
}

}  // namespace pliant
