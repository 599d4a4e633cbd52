#pragma once

#include <optional>
#include <span>

#include "app/render/camera.hpp"
#include "engine/marks.hpp"
#include "engine/solver/command.hpp"

// The geometry behind the tools: how much they take, which way they turn, and how a ball flies.
namespace pliant {

/// Of a soft patch, m.
double grab_radius(const Model& model, int body);

/// Of a pin or a twist, m. From any point on the end of a bar or strip, it takes that whole end.
double clamp_radius(const Model& model, int body);

/// The unit vector from what holds a body to the middle of the patch that is grabbed. Pins and handles hold
/// it or, without any, its own centre. If the two are too near to give a direction, it runs along a bar, and
/// is empty for any other body. `positions` are the body's own.
std::optional<glm::dvec3> twist_axis(const Model& model, const Marks& marks,
                                     std::span<const glm::dvec3> positions, const Grab& grab);

/// Of a thrown ball, m.
double ball_radius(const Model& model, const Marks& marks);

/// What is behind a pixel that shows no body: the ground if that is near, or else the depth of the focus.
glm::dvec3 backdrop_point(const Camera& camera, glm::dvec2 pixel, std::optional<double> ground_height);

/// A ball from low in the view whose centre passes through `target`.
Throw aim_ball(const Camera& camera, glm::dvec3 target, double radius, const Settings& settings,
               std::optional<double> ground_height);

}  // namespace pliant
