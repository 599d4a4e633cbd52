#include "engine/solver/pbng/borrowed_inertia.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>

#include "engine/solver/islands.hpp"
#include "engine/solver/support.hpp"

namespace pliant {
namespace {

/// A stiffness, N/m, a few times below that of any way in which the solid can bend.
double slackest(const Model& model, const Layout& layout, int body) {
  const BodyDescription& description = model.description.bodies[body];
  const BodyScale& scale = layout.bodies[body].scale;
  double young = description.material.young;
  for (const StiffnessDescription& region : description.stiffnesses) young = std::min(young, region.young);
  return young * scale.mass / description.material.density *
         std::pow(scale.thickness / (scale.diagonal * scale.diagonal), 2);
}

}  // namespace

BorrowedInertia borrow_inertia(const Model& model, const Layout& layout, std::span<const unsigned> links,
                               const glm::dvec3& gravity, double time_step) {
  // What is lent must be weaker than all that acts on a body: the softest thing that it is joined to, and
  // gravity.
  const int bodies = layout.body_count();
  const PerBody<int> island = find_islands(links, bodies + 1, [&](int body) { return layout.is_soft(body); });
  PerBody<double> least(bodies, std::numeric_limits<double>::infinity());
  const auto lower = [&](int body, double stiffness) {
    least[island[body]] = std::min(least[island[body]], stiffness);
  };
  for (int body = 0; body < bodies; ++body) {
    if (layout.is_soft(body)) lower(body, slackest(model, layout, body));
  }
  for (const Binding& binding : model.bindings) {
    if (binding.stiffness) lower(binding.body, *binding.stiffness / 100);
  }

  BorrowedInertia borrowed{PerBody<float>(bodies), PerBody<float>(bodies)};
  for (int body = 0; body < bodies; ++body) {
    if (!layout.is_soft(body)) continue;
    const BodyScale& scale = layout.bodies[body].scale;
    const double pendulum = glm::length(gravity) / scale.diagonal;  // Squared frequencies, 1/s².
    const double elastic = least[island[body]] / scale.mass;
    const double slack = pendulum > 0 ? std::min(elastic, pendulum / 4) : elastic;
    borrowed.coarse[body] = static_cast<float>(time_step * time_step * (slack + pendulum));
    borrowed.tether[body] = static_cast<float>(time_step * time_step * 4 * slack);
  }
  for (const int body : clamped_bodies(model, layout.bound)) borrowed.tether[body] = 0;
  return borrowed;
}

}  // namespace pliant
