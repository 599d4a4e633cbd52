#include "engine/drive/ball.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "engine/error.hpp"
#include "engine/start/parted_state.hpp"

namespace pliant {
namespace {

constexpr double tets = 700;
constexpr double mass_by_heaviest_body = 0.4;
constexpr double strain_on_impact = 0.3;
constexpr double strain_at_rest = 0.02;
constexpr double damping = 0.002;

/// That of the scene's densest solid, unless the ball would then outweigh its share.
double suitable_density(const Model& model, double radius) {
  double heaviest = 0;
  double densest = 0;
  for (std::size_t body = 0; body < model.bodies.size(); ++body) {
    heaviest = std::max(heaviest, model.bodies[body].mass);
    if (!model.bodies[body].mesh.tets.empty())
      densest = std::max(densest, model.description.bodies[body].material.density);
  }
  if (heaviest == 0) return MaterialDescription{}.density;
  const double by_mass = mass_by_heaviest_body * heaviest / (4 * std::numbers::pi / 3 * std::pow(radius, 3));
  return densest > 0 ? std::min(densest, by_mass) : by_mass;
}

}  // namespace

BodyDescription describe_ball(const Model& model, const Settings& settings, const Throw& command,
                              int number) {
  const double speed = glm::length(command.velocity);
  if (!(command.radius > 0) || !std::isfinite(glm::length(command.from) + speed + command.radius))
    throw InputError("a ball needs a positive radius, and a finite place and velocity");

  const SceneDescription& scene = model.description;
  BodyDescription ball;
  ball.name = fmt::format("thrown-{}", number);
  while (model.body_called(ball.name) < std::ssize(model.bodies)) ball.name += '+';
  ball.shape = SphereShape{command.radius};
  ball.tets = static_cast<int>(std::clamp(tets / std::pow(scene.detail, 3), 1.0, 1e8));
  ball.position = command.from;
  if (scene.ground_height)
    ball.position.y = std::max(ball.position.y, *scene.ground_height + 1.1 * command.radius);
  ball.velocity = command.velocity;
  ball.damping = damping;

  // Every solver has ARAP. The squared speed of sound is at least that at which it crosses in a tenth of a
  // second.
  const double sound2 = std::max({std::pow(speed / strain_on_impact, 2), std::pow(20 * command.radius, 2),
                                  glm::length(settings.gravity) * command.radius / strain_at_rest});
  const double density = suitable_density(model, command.radius);
  ball.material = {.model = MaterialModel::arap, .young = density * sound2, .density = density};
  return ball;
}

bool has_room(const Model& model, std::span<const glm::dvec3> positions) try {
  std::vector<bool> settled(model.bodies.size(), true);
  settled.back() = false;
  parted_state(model, positions, settled);
  return true;
} catch (const InputError&) {
  return false;
}

}  // namespace pliant
