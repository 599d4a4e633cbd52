#include "app/viewer/status.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/viewer/legend_scale.hpp"
#include "engine/scene/parameters.hpp"
#include "engine/solver/lag.hpp"
#include "engine/solver/support.hpp"

namespace pliant {
namespace {

constexpr long recent_steps = 200;

/// How many of the recent steps may end above a residual, which is their error over their motion.
struct Patience {
  double residual = 0;
  long steps = 0;
};

Patience patience_with(const SceneDescription& setup) {
  // Cloth always spends its budget, and looks right until the error outgrows the motion.
  if (std::ranges::contains(setup.bodies, BodyKind::cloth, &BodyDescription::kind)) return {1.5, 10};
  // Impacts and tight contact starve solids for a while on any budget, so an ample one is given longer.
  return setup.settings.iterations < Settings().iterations / 2 ? Patience{0.02, 10}
                                                               : Patience{0.3, recent_steps / 2};
}

}  // namespace

std::string window_title(const Player& player, bool recording) {
  const Frame& frame = player.frame();
  if (!frame.scene) return "Pliant";
  const std::string pause = player.paused() ? fmt::format(", paused at {:g} s", frame.report.time) : "";
  return fmt::format("{}{}{}{} - Pliant", player.setup().name, player.unsaved() ? "*" : "", pause,
                     recording ? ", recording" : "");
}

std::string describe_step(const StepReport& report) {
  if (report.time == 0) return "";
  return fmt::format("{:.1f} ms  ·  {} iteration{}{}  ·  {} contact{}", report.ms, report.iterations,
                     report.iterations == 1 ? "" : "s", report.converged ? "" : ", budget spent",
                     report.contacts, report.contacts == 1 ? "" : "s");
}

std::string step_warning(const Model& model, const StepReport& report) {
  if (!report.unsupported.empty()) return "Warning: " + describe_unsupported(model, report.unsupported);
  const std::optional<std::size_t> handle = lagging_handle(model, report);
  if (!handle) return "";
  return fmt::format("Contact holds handle \"{}\" {:.2g} m from its target",
                     model.handles[*handle].description.name, report.handles[*handle].lag);
}

std::optional<int> better_budget(const std::deque<Sample>& samples, const SceneDescription& setup) {
  const Settings& settings = setup.settings;
  const Patience patience = patience_with(setup);
  const auto starved = [&](const Sample& sample) {
    const int spent = sample.report.iterations;
    const bool on_this_budget =
        spent >= settings.iterations && spent <= settings.iterations * long{settings.substeps};
    return on_this_budget && !sample.lacked_modes &&
           sample.report.residual > std::max(patience.residual, settings.tolerance);
  };
  const auto recent = samples.end() - std::min(std::ssize(samples), recent_steps);
  if (std::count_if(recent, samples.end(), starved) <= patience.steps) return std::nullopt;
  const double wanted = round_up(4.0 * std::max(settings.iterations, 5));
  return static_cast<int>(std::min(wanted, parameter("iterations").range.max));
}

}  // namespace pliant
