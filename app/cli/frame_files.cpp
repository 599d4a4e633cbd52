#include "app/cli/frame_files.hpp"

#include <fmt/core.h>

#include "engine/mesh/write_obj.hpp"

namespace pliant {
namespace {

std::filesystem::path frame_path(const std::filesystem::path& directory, const BodyDescription& body,
                                 int frame) {
  return directory / fmt::format("{}_{:04}.obj", body.name, frame);
}

}  // namespace

void write_frame(const std::filesystem::path& directory, const Simulation& simulation, int frame) {
  const Model& model = simulation.model();
  const std::vector<glm::dvec3> positions = simulation.positions();
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const Body& body = model.bodies[i];
    write_obj(frame_path(directory, model.description.bodies[i], frame), body.mesh,
              std::span(positions).subspan(body.first_vertex));
  }
}

void warn_of_later_frames(const std::filesystem::path& directory, const Model& model, int last_frame) {
  for (const BodyDescription& body : model.description.bodies) {
    const std::filesystem::path next = frame_path(directory, body, last_frame + 1);
    if (!exists(next)) continue;
    fmt::print(stderr, "warning: {} and any later frames are left from an earlier run\n", next.string());
    return;
  }
}

}  // namespace pliant
