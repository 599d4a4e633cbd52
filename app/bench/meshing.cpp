#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <random>

#include "app/bench/benchmark.hpp"
#include "engine/mesh/fill/temporary_directory.hpp"
#include "engine/output_files.hpp"
#include "engine/scene/load_scene.hpp"

namespace pliant {
namespace {

/// A rippled ring. Its phase is random, so that the cache has never seen it.
std::string ring_obj(int side) {
  const double phase = static_cast<double>(std::random_device()()) / std::random_device::max();
  std::string text;
  for (int vertex = 0; vertex < side * side; ++vertex) {
    const auto [row, column] = std::div(vertex, side);
    const double along = 2 * std::numbers::pi * row / side;
    const double about = 2 * std::numbers::pi * column / side;
    const double tube = 0.2 + 0.04 * std::sin(7 * along + phase) * std::cos(3 * about);
    const double radius = 0.6 + tube * std::cos(about);
    text += fmt::format("v {:.7f} {:.7f} {:.7f}\n", radius * std::cos(along), tube * std::sin(about),
                        radius * std::sin(along));
  }
  const auto at = [&](int row, int column) { return row % side * side + column % side + 1; };
  for (int vertex = 0; vertex < side * side; ++vertex) {
    const auto [i, j] = std::div(vertex, side);
    text +=
        fmt::format("f {0} {1} {2}\nf {0} {2} {3}\n", at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i + 1, j));
  }
  return text;
}

}  // namespace

Figures time_meshing(int triangles, int tets, const std::shared_ptr<Device>& device) {
  const TemporaryDirectory folder("bench");
  const std::filesystem::path file = folder.path() / "ring.obj";
  write_whole(file, ring_obj(static_cast<int>(std::lround(std::sqrt(triangles / 2.0)))));
  double made = 0;
  const auto open = [&] {
    const auto model = std::make_shared<const Model>(
        build_model(load_scene(file, {fmt::format("body.ring.tets={}", tets)})));
    Simulation(model, device).step();
    made = count_elements(*model).tets;
  };
  return {{"to the first step", milliseconds_of(open), "ms"},
          {"from the cache", milliseconds_of(open), "ms"},
          {"made", made, "tets"}};
}

}  // namespace pliant
