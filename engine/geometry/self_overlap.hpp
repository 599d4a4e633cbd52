#pragma once

#include <functional>
#include <string>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// Visits each two surface triangles that cross or touch, as below, with a place where they do.
void for_each_self_meeting(const BodyMesh& mesh,
                           const std::function<void(glm::ivec3, glm::ivec3, const glm::dvec3&)>& visit);

/// Throws InputError, with the body and the place, if two of a body's surface triangles cross or touch other
/// than in the vertices they share, or if a piece of a solid's surface is buried in its material. Triangles
/// touch within 1e-7 of the smaller one's longest edge. Only the surface is judged, so tets may be inverted.
void check_no_self_overlap(const std::string& body_name, const BodyMesh& mesh);

}  // namespace pliant
