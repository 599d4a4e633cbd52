#include "engine/scene/dress.hpp"

#include <algorithm>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <ranges>
#include <tuple>
#include <utility>

#include "engine/mesh/measure.hpp"
#include "engine/scene/body_error.hpp"
#include "engine/scene/body_mass.hpp"
#include "engine/scene/let_out.hpp"

namespace pliant {
namespace {

const BodyMesh& wearer_of(const Model& model, int garment) {
  return model.bodies[model.body_called(model.description.bodies[garment].wearer)].mesh;
}

/// All that the fit depends on.
auto fitting_of(const Model& model, int garment) {
  const BodyDescription& placed = model.description.bodies[garment];
  const Body& body = model.bodies[garment];
  const BodyMesh& wearer = wearer_of(model, garment);
  return std::tie(placed.scale, placed.rotate, placed.position, body.unplaced, body.mesh.triangles,
                  wearer.positions, wearer.triangles);
}

std::vector<glm::dvec3> fitted_positions(const Model& model, int garment, const Model* lender) {
  for (int lent = 0; lender && lent < std::ssize(lender->bodies); ++lent) {
    if (!lender->description.bodies[lent].wearer.empty() &&
        fitting_of(*lender, lent) == fitting_of(model, garment))
      return lender->bodies[lent].mesh.positions;
  }
  return let_out(model.bodies[garment].mesh, wearer_of(model, garment));
}

/// Two sides, and the normal.
glm::dmat3 triangle_frame(std::span<const glm::dvec3> x, glm::ivec3 t) {
  return {x[t.y] - x[t.x], x[t.z] - x[t.x], area_normal(x, t)};
}

}  // namespace

void dress(Model& model, int garment, const Model* lender) try {
  const std::vector<glm::dvec3> fitted = fitted_positions(model, garment, lender);
  Body& body = model.bodies[garment];
  const std::vector<glm::dvec3> cut = std::exchange(body.mesh.positions, fitted);
  body.mass = checked_mass(body.mesh, model.description.bodies[garment]);
  for (const auto& [triangle, warp] : std::views::zip(body.mesh.triangles, body.warps))
    warp = glm::normalize(triangle_frame(fitted, triangle) *
                          (glm::inverse(triangle_frame(cut, triangle)) * warp));
  for (const auto& [from, to] : std::views::zip(cut, fitted))
    body.let_out = std::max(body.let_out, glm::distance(from, to));
} catch (const InputError& error) {
  throw body_error(model.description.bodies[garment], error);
}

}  // namespace pliant
