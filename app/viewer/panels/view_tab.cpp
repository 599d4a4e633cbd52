#include <algorithm>

#include "app/viewer/panels/form.hpp"
#include "app/viewer/panels/panels.hpp"

namespace pliant {
namespace {

void draw_paint(Desk& desk, Form& form) {
  const Insight& insight = desk.player.frame().insight;
  Paint& paint = desk.stage.view.look.paint;
  const bool has_sweeps = form.setup.settings.solver == SolverKind::pbng;
  draw_label("Colour by");
  draw_choice("paint",
              {{"Body", "Each body has a colour of its own."},
               {"Strain", "How far the material is deformed."},
               {"Stress", "How hard the material resists."},
               {"Sweeps",
                has_sweeps ? "PBNG's colours: the sets of vertices that it moves at once."
                           : "Only PBNG sweeps its vertices in colours.",
                has_sweeps}},
              paint);
  if (insight.paint != Paint::strain && insight.paint != Paint::stress) return;

  const Parameter top{
      .name = "",
      .unit = insight.unit,
      .range = {.min = 0, .excludes_min = true},
      .help = "The value at the top of the colour scale",
      .slider = insight.paint == Paint::strain ? SliderRange{1e-3, 5, true} : SliderRange{1, 1e8, true}};
  form.slider("Legend's top", top, desk.legend.by_hand, desk.legend.high());
}

void draw_cut(Form& form, std::optional<Cut>& cut) {
  bool cuts = cut.has_value();
  const bool has_solid = std::ranges::contains(form.setup.bodies, BodyKind::solid, &BodyDescription::kind);
  draw_unless(has_solid || cuts ? "" : "Only solids have tets to cut through.", [&] {
    if (draw_switch("Cut through the tets", cuts)) cut = cuts ? std::optional(Cut{}) : std::nullopt;
  });
  if (!cut) return;
  draw_choice("axis", {{"x"}, {"y"}, {"z"}}, cut->axis);
  const Parameter depth{
      .name = "", .range = {0, 1}, .help = "How far across each solid, at rest", .slider = {0, 1}};
  form.slider("Place", depth, cut->fraction);
  draw_switch("Keep the other side", cut->flipped);
}

}  // namespace

void draw_view_tab(Desk& desk, Form& form) {
  Look& look = desk.stage.view.look;
  draw_paint(desk, form);
  ImGui::Dummy({0, 0});
  draw_switch("Plots", desk.shows_plots);
  explain_beside("Step time, iterations, residual, energy and smallest gap (G)");
  draw_switch("Wireframe", look.wireframe);
  explain_beside("The edges of the simulation's mesh (W)");
  draw_switch("Contacts", look.contacts);
  explain_beside("A dot wherever surfaces are being pushed apart");
  draw_cut(form, look.cut);
}

}  // namespace pliant
