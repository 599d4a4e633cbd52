#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "engine/material/weave.hpp"
#include "engine/scene/model.hpp"

namespace pliant {

/// A triangle of cloth, with the far corners of its neighbours: all that its energy depends on.
struct Facet {
  /// Its corners; then the vertex across the side that faces each, or at a border the first corner.
  std::array<int, 6> vertices;
  glm::dvec3 warp;
  /// By side: whether a handle holds all of the neighbour, so that the whole bend there is this facet's.
  std::array<bool, 3> clamped{};
};

/// In the order of the body's triangles. Where more than two share a side, each bends against one other.
std::vector<Facet> facets_of(const Model& model, int body);

/// A facet at rest.
///
/// Its curvature is S = Σ θ·l/(A + A′)·m·mᵀ over its sides, each with length l, normal m in the plane, and
/// the angle θ to a neighbour of area A′. It has the bending energy ½·B·A·‖S − S₀‖². θ less its value at rest
/// is measured by how far the neighbour's far corner is from where the triangle would carry it. That is
/// linear in the positions for a flat rest shape, and no rigid motion changes its length for any.
struct FacetShape {
  struct Hinge {
    double weight = 0;    ///< Turns that offset into a curvature, 1/m². Zero at a border.
    glm::dvec3 place{0};  ///< Of the far corner from the first, along the warp, the weft and the normal.
  };

  double area = 0;
  std::array<glm::dvec2, 3> gradients{};  ///< Of the corners' shape functions, along the warp and the weft.
  std::array<Hinge, 3> hinges;
  glm::dvec3 overlaps{0};  ///< In ‖S‖², of the two hinges other than each: about (m·m′)².

  FacetShape(const Facet& facet, std::span<const glm::dvec3> rest);

  /// The entry for two corners in the stretch matrix of projective dynamics, N/m.
  [[nodiscard]] double stretch_entry(const FabricDescription& fabric, int a, int b) const;
  /// The same for any two of the six vertices in the bending matrix.
  [[nodiscard]] std::array<std::array<double, 6>, 6> bending_matrix(double rigidity) const;
};

/// For a piece whose diagonal is `size`.
Weave weave_of(const FabricDescription& fabric, double size);

}  // namespace pliant
