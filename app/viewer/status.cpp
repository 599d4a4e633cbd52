#include "app/viewer/status.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/solver/support.hpp"

namespace pliant {

std::string window_title(const Player& player) {
  const Frame& frame = player.frame();
  if (!frame.run) return "Pliant";
  const std::string pause = player.paused() ? fmt::format(", paused at {:g} s", frame.report.time) : "";
  return fmt::format("{}{} - Pliant", frame.scene->model->description.name, pause);
}

std::string background_work(const Player& player) {
  if (player.job()) return player.job()->what;
  return player.awaits_modes() ? "Computing modes… Steps converge more slowly until they arrive." : "";
}

std::string status_line(const Device& device, const StepReport& report) {
  const std::string processor = fmt::format("{}: {}", device.kind(), device.name());
  if (report.time == 0) return processor;
  return fmt::format("{}   ·   {:.2f} s   ·   {:.1f} ms a step   ·   {} iteration{}{}   ·   {} contact{}",
                     processor, report.time, report.ms, report.iterations, report.iterations == 1 ? "" : "s",
                     report.converged ? "" : ", budget spent", report.contacts,
                     report.contacts == 1 ? "" : "s");
}

std::string step_warning(const Model& model, const StepReport& report) {
  if (!report.unsupported.empty()) return "Warning: " + describe_unsupported(model, report.unsupported);
  const auto worst = std::ranges::max_element(report.handles, {}, &HandleReport::lag);
  if (worst == report.handles.end() || worst->lag <= 0) return "";
  return fmt::format("Contact holds handle \"{}\" {:.2g} m from its target",
                     model.handles[worst - report.handles.begin()].description.name, worst->lag);
}

}  // namespace pliant
