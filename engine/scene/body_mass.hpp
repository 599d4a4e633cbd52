#pragma once

#include "engine/mesh/body_mesh.hpp"
#include "engine/scene/description.hpp"

namespace pliant {

/// In kg, of a mesh that is in its place. Throws InputError for an element that cannot be simulated, as when
/// an extreme scale or position rounds it flat, or overflows.
double checked_mass(const BodyMesh& mesh, const BodyDescription& description);

}  // namespace pliant
