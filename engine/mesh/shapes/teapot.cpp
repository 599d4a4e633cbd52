// The teapot is about 1 tall, with its base at y = 0.
#include "engine/mesh/shapes/sculpture.hpp"
#include "engine/mesh/shapes/shapes.hpp"

namespace pliant {
namespace {

const std::array<Capsule, 8> parts = {{
    {{0, 0.33, 0}, 0.52, {0, 0.4, 0}, 0.47, 0.01},           // belly
    {{0, 0.85, 0}, 0.06, {0, 0.98, 0}, 0.09, 0.03},          // knob
    {{0.4, 0.27, 0}, 0.16, {0.74, 0.42, 0}, 0.11, 0.06},     // spout
    {{0.74, 0.42, 0}, 0.11, {0.92, 0.78, 0}, 0.07, 0.005},   // its tip
    {{-0.35, 0.66, 0}, 0.07, {-0.76, 0.78, 0}, 0.07, 0.04},  // handle, from top to bottom
    {{-0.76, 0.78, 0}, 0.07, {-0.98, 0.6, 0}, 0.07, 0.005},
    {{-0.98, 0.6, 0}, 0.07, {-0.88, 0.3, 0}, 0.07, 0.005},
    {{-0.88, 0.3, 0}, 0.07, {-0.45, 0.14, 0}, 0.07, 0.02},
}};

const Bounds teapot_extent = {{-1.15, -0.05, -0.6}, {1.15, 1.15, 0.6}};

}  // namespace

TetMesh generate_teapot(const TeapotShape& teapot, double tets) {
  return sculpt({.capsules = parts, .extent = teapot_extent}, teapot.height, tets);
}

}  // namespace pliant
