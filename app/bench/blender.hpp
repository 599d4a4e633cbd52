#pragma once

#include <optional>
#include <vector>

#include "engine/scene/model.hpp"

namespace pliant {

/// A second's frames, each of which Blender divides into the preset's five steps.
inline constexpr int blender_frame_rate = 60;

struct BlenderResult {
  std::vector<std::vector<glm::dvec3>> frames;  ///< The cloth's vertices after each.
  double ms = 0;                                ///< Wall time of the steps alone.
};

/// Blender's cotton preset with self-collision, on the same triangles and at its own frame rate. The model
/// must be one cloth and any colliders, without handles. Empty if the `blender` program is not installed.
/// Throws std::runtime_error.
std::optional<BlenderResult> drape_with_blender(const Model& model, int frames, int threads);

/// The scene's one cloth. Throws std::runtime_error if it is no scene for drape_with_blender().
const Body& draped_cloth(const Model& model);

}  // namespace pliant
