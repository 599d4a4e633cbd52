#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "app/bench/benchmark.hpp"
#include "app/bench/blender.hpp"

namespace pliant {
namespace {

/// The most by which any edge is longer than at rest, %.
double largest_stretch(const BodyMesh& mesh, std::span<const glm::dvec3> positions) {
  double largest = 1;
  for (const glm::ivec3& triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const int a = triangle[corner];
      const int b = triangle[(corner + 1) % 3];
      largest = std::max(largest, glm::distance(positions[a], positions[b]) /
                                      glm::distance(mesh.positions[a], mesh.positions[b]));
    }
  }
  return 100 * (largest - 1);
}

}  // namespace

Figures compare_blender(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device) {
  const Body& cloth = draped_cloth(*model);
  const int frames = model->description.frames;
  const double seconds = frames * model->description.settings.time_step;
  Simulation simulation(model, device);
  double ms = 0;
  double stretch = 0;
  for (int frame = 0; frame < frames; ++frame) {
    ms += simulation.step().ms;
    const std::vector<glm::dvec3> positions = simulation.positions();
    stretch =
        std::max(stretch, largest_stretch(cloth.mesh, std::span(positions).subspan(cloth.first_vertex)));
  }
  Figures figures = {{"vertices", static_cast<double>(cloth.mesh.positions.size()), ""},
                     {"Pliant", ms / 1000 / seconds, "s a simulated second"},
                     {"Pliant's stretch", stretch, "% at most"}};

  const auto peer_frames = static_cast<int>(std::lround(seconds * blender_frame_rate));
  const std::optional<BlenderResult> peer = drape_with_blender(*model, peer_frames, device->threads());
  if (!peer) {
    fmt::print(stderr, "Blender's side is skipped: there is no `blender` on the PATH.\n");
    return figures;
  }
  double peer_stretch = 0;
  for (const auto& positions : peer->frames)
    peer_stretch = std::max(peer_stretch, largest_stretch(cloth.mesh, positions));
  figures.push_back({"Blender", peer->ms / 1000 / seconds, "s a simulated second"});
  figures.push_back({"Blender's stretch", peer_stretch, "% at most"});
  figures.push_back({"speed-up", peer->ms / ms, "×"});
  return figures;
}

}  // namespace pliant
