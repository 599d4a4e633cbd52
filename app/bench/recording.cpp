#include <algorithm>
#include <optional>

#include "app/bench/benchmark.hpp"
#include "app/render/film.hpp"
#include "engine/mesh/fill/temporary_directory.hpp"

namespace pliant {

Figures time_recording(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device) {
  const int frames = std::min(model->description.frames, 40);
  const TemporaryDirectory folder("bench");
  FilmOptions options;
  options.video = folder.path() / "film.mp4";
  options.size = {1920, 1080};
  Simulation simulation(model, device);
  std::optional<Film> film;
  const double start = milliseconds_of([&] { film.emplace(options, simulation, device); });
  double steps = 0;
  double filming = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const StepReport report = simulation.step();
    steps += report.ms;
    filming += milliseconds_of([&] { film->follow(simulation, report.time); });
  }
  filming += milliseconds_of([&] { film->finish(simulation); });
  return {
      {"start", start, "ms"}, {"step", steps / frames, "ms"}, {"1080p MP4", filming / frames, "ms a frame"}};
}

}  // namespace pliant
