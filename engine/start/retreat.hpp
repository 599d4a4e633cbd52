#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// Moves each surface vertex of a solid whose depth (m) is positive that far behind its faces. A connected
/// patch of them takes its greatest depth, and so stays flat. `positions` starts as the mesh's own.
///
/// A vertex goes less far at a very sharp tip, or where it would crush a tet. Returns the least fraction of
/// its depth that any vertex reached.
double retreat_surface(const BodyMesh& mesh, std::span<const double> depths, std::span<glm::dvec3> positions);

}  // namespace pliant
