#pragma once

#include <span>
#include <vector>

#include "engine/solver/cloth/facets.hpp"

namespace pliant {

/// A soft body's mass and stiffness, vertex by vertex.
struct Lumped {
  std::vector<double> mass;  ///< kg
  std::vector<double>
      stiffness;  ///< The diagonal of the elastic Hessian at rest, N/m: for cloth, in its plane.
  double volume = 0;
};

Lumped lump_solid(const Body& body, const MaterialDescription& material);
Lumped lump_cloth(const Body& body, std::span<const Facet> facets, const FabricDescription& fabric);

/// The sizes of a body from which contact is tuned.
struct BodyScale {
  double diagonal = 0;  ///< Of its bounding box, m.
  double edge = 0;      ///< Mean length of its surface's edges, m.
  double longest_edge = 0;
  double area = 0;       ///< Of its surface, m².
  double thickness = 0;  ///< Twice its volume over that: a plate's thickness, a rod's radius. Cloth has none.
  double mass = 0;
  double vertex_mass = 0;
  double vertex_stiffness = 0;  ///< Median diagonal of the elastic Hessian at rest, N/m.

  /// By each contact when it lies flat, as on one face of a cube, kg.
  [[nodiscard]] double carried_mass() const { return mass / (area / 6 / (edge * edge)); }
};

/// `lumped` is empty for a collider.
BodyScale scale_of(const Body& body, const Lumped& lumped);

}  // namespace pliant
