#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "engine/mesh/tet_mesh.hpp"

// The `tetgen` program. It runs as a child process with limits on time and memory, because it is under the
// AGPL and crashes on bad input. It throws InputError if it is missing or runs out of time.
namespace pliant {

struct TetgenRequest {
  bool refine = false;         ///< Adds points to improve the tets' shapes.
  bool split_surface = false;  ///< Some of them may lie on the surface.
  std::optional<double> largest_volume;
  std::optional<int> most_points{};  ///< It stops refining once it has added this many.
  std::vector<glm::dvec3> cavities;  ///< A point in each region that stays empty.
  std::stop_token stop{};            ///< A request makes it fail at once.
};

struct TetgenResult {
  TetMesh mesh;              ///< Its positions start with the surface's.
  std::vector<int> regions;  ///< For each tet, a label of the space between surfaces that it lies in.
};

/// Empty where TetGen fails, crashes or makes no tet. The surface must be closed and must not cross itself.
std::optional<TetgenResult> run_tetgen(const BodyMesh& surface, const TetgenRequest& request);

}  // namespace pliant
