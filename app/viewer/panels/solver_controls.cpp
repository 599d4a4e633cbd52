#include <fmt/format.h>

#include <algorithm>

#include "app/viewer/panels/form.hpp"
#include "app/viewer/panels/panels.hpp"
#include "engine/solver/solver_choice.hpp"

namespace pliant {
namespace {

// How far a slider reaches on each side of the scene's typical value, as a factor.
constexpr double dhat_spread = 10;
constexpr double kappa_spread = 1000;

Parameter around(const char* name, double typical, double spread) {
  Parameter about = parameter(name);
  about.slider = {typical / spread, typical * spread, true};
  return about;
}

std::string unless_pd_cloth(const Settings& settings) {
  return settings.solver == SolverKind::pd_cloth ? "" : "Only the PD cloth solver has this.";
}

std::string unless_contact(const Settings& settings) {
  return settings.contact.enabled ? "" : "Contact is switched off, under World.";
}

/// Empty if there is none.
std::string first_cloth(const SceneDescription& setup) {
  const auto cloth = std::ranges::find(setup.bodies, BodyKind::cloth, &BodyDescription::kind);
  return cloth == setup.bodies.end() ? "" : cloth->name;
}

void choose_solver(SceneDescription& setup, SolverKind solver) {
  setup.settings.solver = solver;
  setup.settings.quasistatic = false;
  if (solver != SolverKind::pd_cloth) {
    setup.settings.air = {};
    return;
  }
  for (BodyDescription& body : setup.bodies) {
    if (body.kind == BodyKind::solid) body.material.model = MaterialModel::arap;
  }
}

void draw_solver_choice(Form& form) {
  const std::string cloth = first_cloth(form.setup);
  const auto for_solids = [&](SolverKind kind, const char* about) -> Segment {
    if (cloth.empty()) return {solver_label(kind), about};
    return {solver_label(kind), fmt::format("It moves only solids, and \"{}\" is cloth.", cloth), false};
  };
  const std::vector<Segment> solvers{
      for_solids(SolverKind::pncg, "Never lets surfaces cross."),
      for_solids(SolverKind::pbng,
                 "Stays calm on any budget, and finds equilibria. Surfaces may overlap a little."),
      {solver_label(SolverKind::pd_cloth), "For cloth. Choosing it also makes every solid's material ARAP."}};
  if (const auto picked = draw_segments("solver", solvers, static_cast<int>(form.setup.settings.solver))) {
    choose_solver(form.setup, static_cast<SolverKind>(*picked));
    form.note_change("Solver");
  }
}

void draw_air(Form& form) {
  AirSettings& air = form.setup.settings.air;
  const Parameter& density = parameter("air.density");
  draw_heading("Air");
  draw_unless(first_cloth(form.setup).empty()
                  ? "Air acts only on cloth, under PD cloth, and the scene has none."
                  : "",
              [&] {
                // Wind does nothing in a vacuum.
                if (form.vector("Wind", parameter("air.wind"), air.wind, 0.05) && air.density == 0) {
                  air.density = std::stod(std::string(density.default_value));
                }
                form.slider("Gusts", parameter("air.gusts"), air.gusts);
                form.slider("Air density", density, air.density);
              });
}

}  // namespace

void draw_solver_controls(Form& form, const TypicalContact& typical) {
  Settings& settings = form.setup.settings;
  draw_solver_choice(form);
  ImGui::Dummy({0, 0});
  draw_unless(unless_contact(settings), [&] {
    ContactSettings& contact = settings.contact;
    form.slider("Contact d-hat", around("contact.dhat", typical.dhat, dhat_spread), contact.dhat,
                typical.dhat);
    form.slider("Contact kappa", around("contact.kappa", typical.kappa, kappa_spread), contact.kappa,
                typical.kappa);
  });
  form.slider("Iteration budget", parameter("iterations"), settings.iterations);
  draw_unless(unless_pd_cloth(settings), [&] {
    form.slider("Residual forwarding", parameter("residual_forwarding"), settings.residual_forwarding);
  });
}

void draw_world_tab(Form& form) {
  Settings& settings = form.setup.settings;
  form.vector("Gravity", parameter("gravity"), settings.gravity, 0.05);
  ImGui::Dummy({0, 0});
  draw_unless(unless_contact(settings),
              [&] { form.slider("Friction", parameter("contact.friction"), settings.contact.friction); });
  form.slider("Time step", parameter("time_step"), settings.time_step);
  form.slider("Substeps", parameter("substeps"), settings.substeps);
  form.slider("Tolerance", parameter("tolerance"), settings.tolerance);
  draw_air(form);

  draw_heading("Solver");
  form.flag("Contact", parameter("contact.enabled"), settings.contact.enabled);
  form.flag("Coarse space", parameter("coarse"), settings.coarse);
  draw_unless(settings.solver == SolverKind::pbng ? "" : "Only PBNG finds equilibria.",
              [&] { form.flag("Quasistatic", parameter("quasistatic"), settings.quasistatic); });
  draw_unless(unless_pd_cloth(settings), [&] {
    form.flag("Local-global", parameter("local_global"), settings.local_global);
    form.flag("Warm start", parameter("warm_start"), settings.warm_start);
  });
}

}  // namespace pliant
