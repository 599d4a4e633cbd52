// What never changes: descriptions and models.
#include <system_error>

#include "engine/error.hpp"
#include "engine/play/checkpoint.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/scene/model.hpp"
#include "engine/scene/write_scene.hpp"
#include "python/core/bindings.hpp"
#include "python/core/poses.hpp"

namespace pliant::python {
namespace {

void bind_errors(py::module_& module) {
  py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const std::system_error& error) {
      PyErr_SetObject(PyExc_OSError, py::make_tuple(error.code().value(), error.what()).ptr());
    }
  });
}

void bind_description(py::module_& module) {
  py::class_<SceneDescription>(module, "Description")
      .def_readonly("name", &SceneDescription::name)
      .def_readonly("frames", &SceneDescription::frames)
      .def("text", &scene_text);
  module.def("load_scene", &load_scene, WithoutGil());
  module.def("parse_scene", &parse_scene, WithoutGil());
  module.def("presets", [] {
    py::dict summaries;
    for (const Preset& preset : presets()) summaries[py::str(preset.name)] = preset.summary;
    return summaries;
  });
}

std::vector<int> face_vertices(const OutputSurface& surface) {
  std::vector<int> vertices;
  for (const OutputSurface::Corner& corner : surface.corners) vertices.push_back(corner.vertex);
  return vertices;
}

void bind_rig(py::module_& module) {
  py::class_<Rig>(module, "Rig")
      .def_readonly("joint_names", &Rig::joint_names)
      .def_readonly("parents", &Rig::parents)
      .def("bind_pose", [](const Rig& rig) { return pose_bytes(rig.bind_pose); })
      .def("clip_pose",
           [](const Rig& rig, const std::string& clip, double seconds) {
             return pose_bytes(clip_pose(rig, clip_called(rig, clip), seconds));
           })
      .def("clips", [](const Rig& rig) {
        py::dict durations;
        for (const Clip& clip : rig.clips) durations[py::str(clip.name)] = clip.duration;
        return durations;
      });
}

void bind_body(py::module_& module) {
  py::class_<Body>(module, "Body")
      .def_readonly("first_vertex", &Body::first_vertex)
      .def_readonly("mass", &Body::mass)
      .def_property_readonly("rig", [](const Body& body) { return body.rig.get(); })
      .def("skinned",
           [](const Body& body, std::string_view pose) {
             return to_bytes(skinned_positions(body, pose_from(pose)));
           })
      .def("rest", [](const Body& body) { return to_bytes(body.mesh.positions); })
      .def("tets", [](const Body& body) { return to_bytes(body.mesh.tets); })
      .def("triangles", [](const Body& body) { return to_bytes(body.mesh.triangles); })
      .def("face_sizes", [](const Body& body) { return to_bytes(body.mesh.output.face_sizes); })
      .def("face_vertices", [](const Body& body) { return to_bytes(face_vertices(body.mesh.output)); })
      .def("surface", [](const Body& body, std::string_view bytes) {
        const std::vector<glm::dvec3> positions = from_bytes<glm::dvec3>(bytes);
        if (positions.size() != body.mesh.positions.size())
          throw InputError("a surface needs a position for each of the body's simulated vertices");
        return to_bytes(output_positions(body.mesh, positions));
      });
}

void bind_model(py::module_& module) {
  py::class_<Model, std::shared_ptr<Model>>(module, "Model")
      .def(py::init([](const SceneDescription& description, const Model* lender) {
        const py::gil_scoped_release released;
        return std::make_shared<Model>(build_model(description, lender));
      }))
      .def_readonly("bodies", &Model::bodies)
      .def("notes", &Model::notes)
      .def("digest", &scene_digest, WithoutGil())
      .def("body_names",
           [](const Model& model) {
             std::vector<std::string> names;
             for (const BodyDescription& body : model.description.bodies) names.push_back(body.name);
             return names;
           })
      .def("handle_names", [](const Model& model) {
        std::vector<std::string> names;
        for (const Handle& handle : model.handles) names.push_back(handle.description.name);
        return names;
      });
}

}  // namespace

void bind_scene(py::module_& module) {
  bind_errors(module);
  bind_description(module);
  bind_rig(module);
  bind_body(module);
  bind_model(module);
}

}  // namespace pliant::python

PYBIND11_MODULE(_core, module) {
  module.attr("version") = PLIANT_VERSION;
  pliant::python::bind_scene(module);
  pliant::python::bind_simulation(module);
}
