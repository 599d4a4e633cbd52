#pragma once

#include <span>

#include "engine/scene/model.hpp"
#include "engine/solver/per_body.hpp"

// A body has an equilibrium only if something holds it up.
namespace pliant {

/// The solids that gravity pulls along an axis which no handle holds, and that no chain of `links` (see
/// Findings) joins to a collider, the ground, or one of the `pulled` bodies.
PerBody<int> unsupported_bodies(const Model& model, const glm::dvec3& gravity,
                                std::span<const unsigned> links, std::span<const int> pulled);

/// The bodies that are held on every axis or bound to a collider, or that are bound to one that is.
PerBody<int> clamped_bodies(const Model& model, std::span<const unsigned> bound);

/// Throws InputError if the settings ask for equilibria, and some solid has nothing that could ever hold it
/// up.
void check_equilibrium_exists(const Model& model, const Settings& settings);

/// Names them in a sentence.
std::string describe_unsupported(const Model& model, std::span<const int> bodies);

}  // namespace pliant
