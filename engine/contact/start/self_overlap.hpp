#pragma once

#include <string>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// Throws InputError, with the body and the place, if two of a body's surface triangles cross or touch other
/// than in the vertices they share, or if a piece of a solid's surface is buried in its material. Triangles
/// touch within 1e-7 of the smaller one's longest edge. Only the surface is judged, so tets may be inverted.
void check_no_self_overlap(const std::string& body_name, const BodyMesh& mesh);

}  // namespace pliant
