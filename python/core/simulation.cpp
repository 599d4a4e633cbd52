// What changes: simulations, and the files written from them. python/pliant/simulation.py locks each call.
#include "engine/simulation.hpp"

#include "app/cli/choose_device.hpp"
#include "app/cli/report.hpp"
#include "engine/error.hpp"
#include "engine/export/frame_writer.hpp"
#include "engine/fields/fields.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/scene/write_scene.hpp"
#include "python/core/bindings.hpp"
#include "python/core/poses.hpp"

namespace pliant::python {
namespace {

/// No such file exists, so a fault is not given a line in it.
SceneDescription parse_unsaved(std::string_view text, const std::filesystem::path& file,
                               const std::vector<std::string>& overrides) try {
  return parse_scene(text, file, overrides);
} catch (const InputError& error) {
  const std::string message = error.what();
  if (!message.starts_with(file.string())) throw;
  throw InputError("after this change, " + message.substr(message.find(' ', file.string().size()) + 1));
}

/// Applies --set's assignments to the scene as it is now.
void change(Simulation& simulation, const std::vector<std::string>& overrides) {
  const std::filesystem::path here = std::filesystem::current_path();
  SceneDescription now = simulation.model().description;
  now.settings = simulation.settings();
  const std::string text = scene_text(now, here);
  const std::filesystem::path file = here / (now.name + ".toml");
  const SceneDescription next = parse_unsaved(text, file, overrides);
  // Read back as `next` was, so that both spell their paths alike.
  SceneDescription same_bodies = parse_scene(text, file);
  same_bodies.settings = next.settings;
  simulation.apply(next == same_bodies ? Command(ChangeSettings{next.settings}) : ChangeScene{next});
}

/// The frame's entry in the report.
std::string step(Simulation& simulation, Report& report) {
  const StepReport frame = simulation.step();
  report.frames.clear();
  report.add(simulation.model(), frame);
  return report.frames;
}

void bind_commands(py::class_<Simulation>& type) {
  type.def("change", &change, WithoutGil())
      .def("move_handle",
           [](Simulation& self, int handle, const Triple& move, const Triple& turn) {
             self.move_handle(handle, to_vector(move), to_vector(turn));
           })
      .def(
          "set_pose",
          [](Simulation& self, int body, std::string_view pose) { self.set_pose(body, pose_from(pose)); },
          WithoutGil())
      .def("grab",
           [](Simulation& self, int body, const Triple& point, double radius, bool firm) {
             self.apply(Grab{body, to_vector(point), radius, firm});
           })
      .def("move_grab",
           [](Simulation& self, const Triple& target, const Triple& turn) {
             self.apply(MoveGrab{to_vector(target), to_vector(turn)});
           })
      .def("release", [](Simulation& self) { self.apply(Release{}); })
      .def("pin",
           [](Simulation& self, int body, const Triple& point, double radius) {
             self.apply(Pin{body, to_vector(point), radius});
             return self.marks().pins.back().id;
           })
      .def("unpin", [](Simulation& self, int id) { self.apply(Unpin{id}); });
}

void bind_state(py::class_<Simulation>& type) {
  type.def("model",
           [](const Simulation& self) { return std::const_pointer_cast<Model>(self.shared_model()); })
      .def("time", &Simulation::time)
      .def("positions", [](const Simulation& self) { return to_bytes(self.positions()); })
      .def("velocities", [](const Simulation& self) { return to_bytes(self.velocities()); })
      .def("stresses",
           [](const Simulation& self) { return to_bytes(vertex_stresses(self.model(), self.positions())); })
      .def(
          "set_state",
          [](Simulation& self, std::string_view positions, std::string_view velocities) {
            self.set_state({from_bytes<glm::dvec3>(positions), from_bytes<glm::dvec3>(velocities)});
          },
          WithoutGil())
      .def("snapshot", &Simulation::snapshot, WithoutGil())
      .def("restore", &Simulation::restore, WithoutGil());
}

void bind_writer(py::module_& module) {
  py::enum_<Format> formats(module, "Format");
  for (std::size_t i = 0; i < format_names.size(); ++i)
    formats.value(format_names[i].data(), static_cast<Format>(i));
  py::class_<FrameWriter>(module, "FrameWriter")
      .def(py::init([](const std::filesystem::path& directory, const std::set<Format>& wanted,
                       const Simulation& simulation) {
        const py::gil_scoped_release released;
        prepare_directory(directory, "the output directory");
        return std::make_unique<FrameWriter>(directory, wanted, simulation);
      }))
      .def("add", &FrameWriter::add, WithoutGil())
      .def(
          "finish", [](FrameWriter& self, bool cut_short) { self.finish({.cut_short = cut_short}); },
          WithoutGil());
}

}  // namespace

void bind_simulation(py::module_& module) {
  const py::class_<Device, std::shared_ptr<Device>> device(module, "Device");
  const py::class_<Snapshot> snapshot(module, "Snapshot");
  module.def(
      "choose_device",
      [](const std::string& kind, int threads) {
        return choose_device({kind, threads});
      },
      WithoutGil());
  py::class_<Report>(module, "Report")
      .def(py::init<const Model&, const Device&, double>())
      .def("json", &Report::json);

  py::class_<Simulation> simulation(module, "Simulation");
  simulation
      .def(py::init([](const std::shared_ptr<Model>& model, const std::shared_ptr<Device>& processor) {
        const py::gil_scoped_release released;
        return std::make_unique<Simulation>(model, processor);
      }))
      .def("step", &step, WithoutGil());
  bind_commands(simulation);
  bind_state(simulation);
  bind_writer(module);
}

}  // namespace pliant::python
