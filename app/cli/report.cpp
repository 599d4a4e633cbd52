#include "app/cli/report.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "engine/scene/parameters.hpp"

namespace pliant {
namespace {

using Json = nlohmann::ordered_json;

Json vector_json(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }

Json bodies_json(const Model& model) {
  Json bodies = Json::array();
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const BodyMesh& mesh = model.bodies[i].mesh;
    bodies.push_back({{"name", model.description.bodies[i].name},
                      {"vertices", mesh.positions.size()},
                      {"elements", mesh.tets.empty() ? mesh.triangles.size() : mesh.tets.size()},
                      {"mass", model.bodies[i].mass}});
  }
  return bodies;
}

Json frame_json(const Model& model, const StepReport& step) {
  Json contact_forces = Json::object();
  for (std::size_t i = 0; i < step.contact_forces.size(); ++i) {
    contact_forces[model.description.bodies[i].name] = vector_json(step.contact_forces[i]);
  }
  Json handle_forces = Json::object();
  Json handle_lag = Json::object();
  for (std::size_t i = 0; i < step.handles.size(); ++i) {
    const std::string& name = model.handles[i].description.name;
    handle_forces[name] = vector_json(step.handles[i].force);
    handle_lag[name] = step.handles[i].lag;
  }
  Json unsupported = Json::array();
  for (const int body : step.unsupported) unsupported.push_back(model.description.bodies[body].name);
  return {{"time", step.time},
          {"ms", step.ms},
          {"iterations", step.iterations},
          {"residual", step.residual},
          {"converged", step.converged},
          {"contacts", step.contacts},
          {"min_gap", step.min_gap ? Json(*step.min_gap) : Json()},
          {"kinetic_energy", step.kinetic_energy},
          {"elastic_energy", step.elastic_energy},
          {"contact_energy", step.contact_energy},
          {"ground_force", vector_json(step.ground_force)},
          {"contact_forces", std::move(contact_forces)},
          {"handle_forces", std::move(handle_forces)},
          {"handle_lag", std::move(handle_lag)},
          {"pose_lag", step.pose_lag},
          {"unsupported", std::move(unsupported)}};
}

}  // namespace

Report::Report(const Model& model, const Device& device, double setup_ms) : header_("{\n") {
  const Json header{
      {"scene", model.description.name}, {"solver", choice_name("solver", model.description.settings.solver)},
      {"device", device.kind()},         {"device_name", device.name()},
      {"threads", device.threads()},     {"setup_ms", setup_ms},
      {"bodies", bodies_json(model)}};
  for (const auto& field : header.items())
    header_ += "\"" + field.key() + "\": " + field.value().dump() + ",\n";
  header_ += "\"frames\": [";
}

void Report::add(const Model& model, const StepReport& step) {
  frames += (frames.empty() ? "\n" : ",\n") + frame_json(model, step).dump();
}

}  // namespace pliant
