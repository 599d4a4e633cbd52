#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>

#include "app/viewer/gui/plot.hpp"
#include "app/viewer/panels/panels.hpp"

namespace pliant {
namespace {

constexpr long most_samples = 200;
constexpr std::size_t most_stages = 5;

using Samples = std::vector<const Sample*>;

template <class Read>
Series series_of(const Samples& samples, const char* name, Read read) {
  Series series{name, {}};
  for (const Sample* sample : samples) series.values.push_back(std::invoke(read, sample->report));
  return series;
}

/// The costliest stages by name, and then the rest of each step.
std::vector<Series> stage_times(const Samples& samples) {
  std::map<std::string, std::vector<double>> by_label;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    for (const StageTime& stage : samples[index]->stages) {
      by_label.try_emplace(stage.label, samples.size()).first->second[index] += stage.ms;
    }
  }
  const auto total = [](const auto& stage) { return std::reduce(stage.second.begin(), stage.second.end()); };
  while (by_label.size() > most_stages) by_label.erase(std::ranges::min_element(by_label, {}, total));

  std::vector<Series> stages;
  Series rest = series_of(samples, by_label.empty() ? "step" : "other", &StepReport::ms);
  for (const auto& [label, times] : by_label) {
    stages.push_back({label, times});
    std::ranges::transform(rest.values, times, rest.values.begin(),
                           [](double left, double taken) { return std::max(left - taken, 0.0); });
  }
  stages.push_back(rest);
  return stages;
}

std::vector<Plot> plots_of(const Samples& samples, const Settings& settings) {
  using enum Plot::Kind;
  const auto gap = [](const StepReport& report) {
    return 1000 * report.min_gap.value_or(std::numeric_limits<double>::quiet_NaN());
  };
  return {{"Step time", "ms", stacked, stage_times(samples)},
          {"Iterations",
           "",
           lines,
           {series_of(samples, "iterations", &StepReport::iterations)},
           Series{"budget", {1.0 * settings.iterations * settings.substeps}}},
          {"Residual",
           "",
           logarithmic,
           {series_of(samples, "residual", &StepReport::residual)},
           Series{"tolerance", {settings.tolerance}}},
          {"Energy",
           "J",
           lines,
           {series_of(samples, "kinetic", &StepReport::kinetic_energy),
            series_of(samples, "elastic", &StepReport::elastic_energy),
            series_of(samples, "contact", &StepReport::contact_energy)}},
          {"Smallest gap", "mm", lines, {series_of(samples, "gap", gap)}}};
}

}  // namespace

void draw_plots(const Desk& desk, const ImRect& place) {
  const std::deque<Sample>& all = desk.player.samples();
  Samples samples;
  for (auto sample = all.end() - std::min(std::ssize(all), most_samples); sample != all.end(); ++sample) {
    samples.push_back(&*sample);
  }
  draw_card("Plots", place.Min, {0, 0}, place.GetSize(), dp(14, 12), [&] {
    if (samples.empty()) return draw_note("The plots start with the first step.");
    const std::vector<double> times = series_of(samples, "", &StepReport::time).values;
    const std::vector<Plot> plots = plots_of(samples, desk.player.frame().settings);
    constexpr float text_points = 250;
    const float height =
        std::floor(std::max((place.GetHeight() - dp(text_points)) / std::ssize(plots), dp(28)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(4, 4));
    for (const Plot& plot : plots) {
      if (&plot != &plots.front()) ImGui::Dummy(dp(0, 3));
      draw_plot(plot, times, height);
    }
    ImGui::PopStyleVar();
    const UsingFont small(Font::small);
    const ImVec2 foot = ImGui::GetItemRectMax() + dp(0, 4);
    paint_text({ImGui::GetItemRectMin().x + dp(42), foot.y}, {0, 0}, fmt::format("{:.2f} s", times.front()),
               colour::faint_ink);
    paint_text(foot, {1, 0}, fmt::format("{:.2f} s", times.back()), colour::faint_ink);
  });
}

}  // namespace pliant
