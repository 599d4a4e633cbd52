#pragma once

#include <span>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// Ties each point to the tet of `solid` that it is in or, failing that, least far out of for the tet's size.
std::vector<EmbeddedSurface::Point> embed(const BodyMesh& solid, std::span<const glm::dvec3> points);

}  // namespace pliant
