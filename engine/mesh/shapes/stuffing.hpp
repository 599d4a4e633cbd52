#pragma once

#include <functional>

#include "engine/mesh/bounds.hpp"
#include "engine/mesh/tet_mesh.hpp"

namespace pliant {

/// Negative inside a solid and positive outside; near the surface, roughly the distance to it.
using DistanceField = std::function<double(const glm::dvec3&)>;

/// Fills a solid that lies within `bounds` with tets whose longer edges are about `spacing`. The boundary's
/// vertices lie on the solid's surface, within an edge halved so many times. Several
/// threads ask for it at once.
TetMesh stuff_isosurface(const DistanceField& distance, const Bounds& bounds, double spacing,
                         int halvings = 14);

}  // namespace pliant
