#include "engine/scene/read_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/scene/table_reader.hpp"

namespace pliant {
namespace {

SolverKind read_solver(const TableReader& scene, std::span<const BodyDescription> bodies) {
  const auto solver = static_cast<SolverKind>(scene.choice("solver"));
  const auto cloth = std::ranges::find(bodies, BodyKind::cloth, &BodyDescription::kind);
  if (cloth == bodies.end() || solver == SolverKind::pd_cloth) return solver;
  scene.refuse_keys({"solver"},
                    fmt::format("\"{}\" moves only solids, and body '{}' is cloth; use \"pd-cloth\"",
                                scene.text("solver"), cloth->name));
  return SolverKind::pd_cloth;
}

ContactSettings read_contact(const TableReader& contact) {
  contact.refuse_unknown_keys();
  return {.enabled = contact.flag("enabled"),
          .dhat = contact.number_or_auto("dhat"),
          .kappa = contact.number_or_auto("kappa"),
          .friction = contact.number("friction")};
}

AirSettings read_air(const TableReader& air) {
  air.refuse_unknown_keys();
  return {.density = air.number("density"), .wind = air.vector("wind"), .gusts = air.number("gusts")};
}

}  // namespace

Settings read_settings(const TableReader& scene, std::span<const BodyDescription> bodies) {
  const SolverKind solver = read_solver(scene, bodies);
  const bool quasistatic = scene.find("quasistatic") ? scene.flag("quasistatic") : solver == SolverKind::pbng;
  if (quasistatic && solver != SolverKind::pbng) {
    scene.fail("quasistatic",
               "= true needs solver = \"pbng\", as the others' barriers rely on inertia; change one of them");
  }
  if (solver != SolverKind::pd_cloth)
    scene.refuse_keys({"air"}, "acts only on cloth, and the scene has none; remove the table");
  return {.solver = solver,
          .quasistatic = quasistatic,
          .time_step = scene.number("time_step"),
          .substeps = scene.integer("substeps"),
          .gravity = scene.vector("gravity"),
          .iterations = scene.find("iterations") ? scene.integer("iterations")
                                                 : Settings::usual_iterations(quasistatic),
          .tolerance = scene.number("tolerance"),
          .coarse = scene.flag("coarse"),
          .beta = static_cast<BetaFormula>(scene.choice("beta")),
          .capped_steps = scene.flag("capped_steps"),
          .acceleration = static_cast<Acceleration>(scene.choice("acceleration")),
          .residual_forwarding = scene.number("residual_forwarding"),
          .local_global = scene.flag("local_global"),
          .sweeps = scene.integer("sweeps"),
          .fused_sweeps = scene.integer("fused_sweeps"),
          .warm_start = scene.flag("warm_start"),
          .contact = read_contact(scene.table("contact")),
          .air = scene.find("air") ? read_air(scene.table("air")) : AirSettings{}};
}

}  // namespace pliant
