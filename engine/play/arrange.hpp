#pragma once

#include <span>

#include "engine/marks.hpp"
#include "engine/scene/model.hpp"

// From a running scene to its description.
namespace pliant {

/// Moves a body, and the regions on it, which are in world space.
void move_body(SceneDescription& scene, BodyDescription& body, const glm::dvec3& shift);

/// How far up a body's start must move for it to stand just clear of the ground, m. Needs a ground.
double rise_to_stand(const Model& model, int body);

/// The model's scene, with these settings and without its thrown balls.
SceneDescription setup_of(const Model& model, const Settings& settings, const Marks& marks);

/// Puts the colliders where they were dragged to, and makes each pin a handle that moves to where the pin is.
/// A pin that would share a vertex with a handle is left out, and counted in the result. `model` is the one
/// that has the marks.
int add_marks(SceneDescription& scene, const Model& model, const Marks& marks);

/// Adds the body. Cloth brings its solver, and that makes solids ARAP.
void admit(SceneDescription& scene, BodyDescription body);

/// Admits a body with a name of its own, a size and material to suit, and a place above all that is
/// there at rest or at `positions`. Reads a mesh file,
/// and so throws InputError.
void add_newcomer(SceneDescription& scene, const Model& model, std::span<const glm::dvec3> positions,
                  const Shape& shape, BodyKind kind);

}  // namespace pliant
