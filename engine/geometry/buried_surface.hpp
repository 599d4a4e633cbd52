#pragma once

#include <glm/vec3.hpp>
#include <optional>

#include "engine/geometry/triangle_tree.hpp"
#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// A point of a solid's surface that has the solid's own material on its outer side, as a cavity's wall has
/// not. The surface, whose tree is `tree`, must not cross or touch itself.
std::optional<glm::dvec3> find_buried_surface(const BodyMesh& mesh, TriangleTree& tree);

}  // namespace pliant
