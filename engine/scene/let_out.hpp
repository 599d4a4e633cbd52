#pragma once

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// A garment's vertices, widened smoothly wherever it is inside its wearer or too near, until it is clear by
/// the reach of contact. Throws InputError if 30% of the garment's size will not do.
std::vector<glm::dvec3> let_out(const BodyMesh& garment, const BodyMesh& wearer);

}  // namespace pliant
