#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "app/render/look.hpp"
#include "engine/simulation.hpp"

namespace pliant {

/// What a Look needs of one frame besides its positions.
struct Insight {
  Paint paint = Paint::body;  ///< What `values` are.
  std::vector<float> values;  ///< By vertex of the scene: a strain, a stress, or the number of a colour.
  float typical_high = 0;     ///< A value that few exceed, or the number of colours.
  const char* unit = "";      ///< Of the values.
  std::vector<glm::vec3> contacts;  ///< Where pairs are being pushed apart.
};

/// Call it on the simulation's thread. It costs nothing for the plain look.
Insight inspect(const Simulation& simulation, const Look& look);

/// The colour, in sRGB, of a strain or stress that is this fraction of View::legend_high.
glm::vec3 legend_colour(float fraction);

/// The colour, in sRGB, of the vertices that PBNG sweeps together. They repeat after
/// `distinct_sweep_colours`.
glm::vec3 sweep_colour(int number);
inline constexpr int distinct_sweep_colours = 21;

/// The colour, in sRGB, in which a body is drawn.
glm::vec3 body_colour(const Model& model, int body);

}  // namespace pliant
