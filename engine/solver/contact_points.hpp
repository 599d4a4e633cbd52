#pragma once

#include <span>
#include <vector>

#include "engine/contact/contact.hpp"
#include "engine/solver/layout.hpp"

namespace pliant {

/// The middle of each contact that carries a load. `positions` are in the order of
/// the model.
std::vector<glm::dvec3> loaded_points(std::span<const Contact> contacts, const Layout& layout,
                                      std::span<const glm::dvec3> positions);

}  // namespace pliant
