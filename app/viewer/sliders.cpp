#include "app/viewer/sliders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "app/viewer/gui.hpp"
#include "engine/scene/parameters.hpp"
#include "engine/solver/solver_choice.hpp"

namespace pliant {
namespace {

// How far a slider reaches on each side of the scene's typical value, as a factor.
constexpr double dhat_spread = 10;
constexpr double kappa_spread = 1000;

/// A grey control has the tooltip of draw_unless() instead.
void explain(const Parameter& about) {
  explain_item(fmt::format("{}.\nScene key: {}", about.help, about.name));
}

void draw_caption(const char* label, const Parameter& about, double value) {
  const std::string number =
      value >= 100 && value < 1e6 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
  draw_pair(label, about.unit.empty() ? number : fmt::format("{} {}", number, about.unit));
  explain(about);
}

/// Returns the value that the user has just dragged it to, if any. It leaves `room` to its right.
std::optional<double> draw_track(const Parameter& about, const SliderRange& range, double value, float room) {
  // ImGui's own logarithmic scale treats small values as zero, so the track runs from 0 to 1.
  const auto scaled = [&](double plain) { return range.logarithmic ? std::log(plain) : plain; };
  const double length = scaled(range.max) - scaled(range.min);
  auto fraction = static_cast<float>((scaled(value) - scaled(range.min)) / length);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - room);
  const bool dragged = ImGui::SliderFloat(fmt::format("##{}", about.name).c_str(), &fraction, 0, 1, "",
                                          ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  explain(about);
  if (!dragged) return std::nullopt;
  const double position = scaled(range.min) + fraction * length;
  return std::min(range.logarithmic ? std::exp(position) : position, about.range.max);
}

double draw_slider(const char* label, const Parameter& about, double value) {
  draw_caption(label, about, value);
  return draw_track(about, about.slider, value, 0).value_or(value);
}

void draw_checkbox(const char* label, const Parameter& about, bool& value) {
  ImGui::Checkbox(label, &value);
  explain(about);
}

/// Draws controls. Given a reason why they do not apply, they are grey, and it is their tooltip.
void draw_unless(const std::optional<std::string>& reason, const std::function<void()>& draw) {
  ImGui::BeginGroup();
  ImGui::BeginDisabled(reason.has_value());
  draw();
  ImGui::EndDisabled();
  ImGui::EndGroup();
  explain_item(reason.value_or(""));
}

/// An empty `value` is "auto". Moving the slider takes over from it.
void draw_automatic_slider(const char* label, const Parameter& about, std::optional<double>& value,
                           double typical, double spread) {
  const double shown = value.value_or(typical);
  draw_caption(label, about, shown);

  const ImGuiStyle& style = ImGui::GetStyle();
  const float box_room = style.ItemSpacing.x + ImGui::GetFrameHeight() + style.ItemInnerSpacing.x +
                         ImGui::CalcTextSize("auto").x;
  if (const auto dragged = draw_track(about, {typical / spread, typical * spread, true}, shown, box_room)) {
    value = dragged;
  }

  ImGui::SameLine();
  bool automatic = !value;
  if (ImGui::Checkbox(fmt::format("auto##{}", about.name).c_str(), &automatic)) {
    value = automatic ? std::nullopt : std::optional(typical);
  }
  explain_item("Chosen for each pair of bodies. The slider then shows a typical value.");
}

void draw_solver_choice(Settings& settings, const Model& model) {
  for (const SolverKind kind : {SolverKind::pncg, SolverKind::pbng, SolverKind::pd_cloth}) {
    if (kind != SolverKind::pncg) ImGui::SameLine();
    draw_unless(why_unfit(kind, model), [&] {
      if (ImGui::RadioButton(solver_label(kind), settings.solver == kind)) settings.solver = kind;
      explain(parameter("solver"));
    });
  }
  if (settings.solver == SolverKind::pbng) {
    draw_checkbox("Quasistatic", parameter("quasistatic"), settings.quasistatic);
  } else {
    settings.quasistatic = false;
  }
}

void draw_cloth_controls(Settings& settings) {
  std::optional<std::string> reason;
  if (settings.solver != SolverKind::pd_cloth) reason = "Only the PD cloth solver has these.";
  draw_unless(reason, [&] {
    settings.residual_forwarding =
        draw_slider("Residual forwarding", parameter("residual_forwarding"), settings.residual_forwarding);
    draw_checkbox("Local-global", parameter("local_global"), settings.local_global);
    ImGui::SameLine();
    draw_checkbox("Warm start", parameter("warm_start"), settings.warm_start);
  });
}

}  // namespace

bool draw_sliders(Settings& settings, const Model& model, const TypicalContact& typical) {
  const Settings before = settings;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, 0.06F * ImGui::GetFontSize()));
  ContactSettings& contact = settings.contact;
  if (contact.enabled) {
    draw_automatic_slider("Contact d-hat", parameter("contact.dhat"), contact.dhat, typical.dhat,
                          dhat_spread);
    ImGui::Spacing();
    draw_automatic_slider("Contact kappa", parameter("contact.kappa"), contact.kappa, typical.kappa,
                          kappa_spread);
  } else {
    ImGui::TextDisabled("Contact is off in this scene.");
  }
  ImGui::Spacing();
  settings.iterations = static_cast<int>(
      std::lround(draw_slider("Iteration budget", parameter("iterations"), settings.iterations)));
  ImGui::Spacing();
  draw_solver_choice(settings, model);
  ImGui::Spacing();
  draw_cloth_controls(settings);
  ImGui::PopStyleVar();
  return settings != before;
}

}  // namespace pliant
