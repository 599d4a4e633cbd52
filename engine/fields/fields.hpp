#pragma once

#include <span>
#include <vector>

#include "engine/scene/model.hpp"

// Measures of deformation, by vertex of the scene. Each is the mean over the elements around the vertex,
// weighted by their size at rest, and is 0 on colliders.
namespace pliant {

/// How far from 1 the most changed principal stretch is: 0.5 at one and a half times the length, or at half.
std::vector<float> vertex_strains(const Model& model, std::span<const glm::dvec3> positions);

/// The von Mises value of the elastic Cauchy stress: Pa in a solid, and N/m in cloth.
std::vector<float> vertex_stresses(const Model& model, std::span<const glm::dvec3> positions);

}  // namespace pliant
