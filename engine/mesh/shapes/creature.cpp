// The creature is about 1 tall, with its soles near y = 0.
#include "engine/mesh/shapes/sculpture.hpp"
#include "engine/mesh/shapes/shapes.hpp"

namespace pliant {
namespace {

const std::array<Capsule, 12> anatomy = {{
    {{0, 0.3, 0.01}, 0.205, {0, 0.46, 0}, 0.14, 0.01},                // trunk
    {{0, 0.68, 0.02}, 0.16, {0.05, 0.655, 0.03}, 0.14, 0.05},         // head and cheeks
    {{0, 0.645, 0.12}, 0.09, {0, 0.645, 0.18}, 0.06, 0.04},           // muzzle
    {{0.07, 0.72, 0.1}, 0.048, {0.078, 0.728, 0.12}, 0.045, 0.015},   // eye
    {{0.08, 0.79, 0}, 0.046, {0.14, 0.89, -0.01}, 0.063, 0.04},       // ear
    {{0.14, 0.89, -0.01}, 0.063, {0.19, 0.955, 0.01}, 0.046, 0.005},  // its tip
    {{0.13, 0.45, 0.01}, 0.068, {0.28, 0.42, 0.04}, 0.052, 0.05},     // upper arm
    {{0.28, 0.42, 0.04}, 0.052, {0.375, 0.48, 0.08}, 0.066, 0.005},   // forearm and paw
    {{0.11, 0.21, 0}, 0.1, {0.145, 0.07, -0.01}, 0.066, 0.05},        // leg
    {{0.145, 0.05, 0}, 0.066, {0.19, 0.045, 0.13}, 0.072, 0.03},      // foot
    {{0, 0.24, -0.13}, 0.095, {0, 0.19, -0.32}, 0.055, 0.06},         // tail
    {{0, 0.19, -0.32}, 0.055, {0, 0.3, -0.43}, 0.066, 0.005},         // its tip
}};

const Bounds creature_extent = {{-0.5, -0.05, -0.55}, {0.5, 1.05, 0.3}};

}  // namespace

TetMesh generate_creature(const CreatureShape& creature, double tets) {
  return sculpt({.capsules = anatomy, .mirrored = true, .extent = creature_extent}, creature.height, tets);
}

}  // namespace pliant
