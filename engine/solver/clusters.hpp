#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

namespace pliant {

/// A compact, connected piece of a solid.
struct Cluster {
  std::vector<int> vertices;  ///< Neighbours in space are near each other here.
  int centre = 0;             ///< One of them.
};

/// Divides a solid's vertices into at most `count` clusters by their distance through the mesh, so that limbs
/// that lie side by side never share one. They come in order along the solid, so that threads share few
/// vertices.
std::vector<Cluster> find_clusters(std::span<const glm::dvec3> positions, std::span<const glm::ivec4> tets,
                                   int count);

/// Divides vertices by position into clusters of `size`, and one with the rest.
std::vector<Cluster> split_into_clusters(std::span<const glm::dvec3> positions, int size);

}  // namespace pliant
