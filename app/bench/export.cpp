#include "app/bench/benchmark.hpp"
#include "engine/export/frame_writer.hpp"
#include "engine/mesh/fill/temporary_directory.hpp"

namespace pliant {

Figures time_export(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device) {
  Simulation simulation(model, device);
  const TemporaryDirectory folder("bench");
  std::vector<FrameWriter> writers;
  Figures figures;
  for (const std::string_view name : format_names) {
    const std::filesystem::path own = folder.path() / name;
    create_directory(own);
    writers.emplace_back(own, std::set{static_cast<Format>(writers.size())}, simulation);
    figures.push_back({std::string(name), 0, "% of the steps"});
  }
  double steps = 0;
  for (int frame = 0; frame < model->description.frames; ++frame) {
    const StepReport report = simulation.step();
    steps += report.ms;
    for (std::size_t format = 0; format < writers.size(); ++format)
      figures[format].value += milliseconds_of([&] { writers[format].add(simulation, report.time); });
  }
  for (std::size_t format = 0; format < writers.size(); ++format)
    figures[format].value =
        100 * (figures[format].value + milliseconds_of([&] { writers[format].finish({}); })) / steps;
  return figures;
}

}  // namespace pliant
