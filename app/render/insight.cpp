#include "app/render/insight.hpp"

#include <algorithm>
#include <cmath>

#include "engine/fields/fields.hpp"
#include "engine/quantile.hpp"

namespace pliant {
namespace {

constexpr double typical_share = 0.98;  // Of the soft vertices. A few at a grip would flatten all the rest.
constexpr double least_strain = 1e-5;   // Below this, the scale would show rounding.

float typical_high(const Model& model, const std::vector<float>& values, double least) {
  std::vector<float> soft;
  for (const Body& body : model.bodies) {
    const auto first = values.begin() + body.first_vertex;
    if (body.is_soft()) soft.insert(soft.end(), first, first + std::ssize(body.mesh.positions));
  }
  std::erase_if(soft, [](float value) { return !std::isfinite(value); });
  if (soft.empty()) return static_cast<float>(least);
  return std::max(quantile(std::move(soft), typical_share), static_cast<float>(least));
}

Insight strains(const Simulation& simulation) {
  std::vector<float> values = vertex_strains(simulation.model(), simulation.positions());
  const float high = typical_high(simulation.model(), values, least_strain);
  return {Paint::strain, std::move(values), high, "", {}};
}

Insight stresses(const Simulation& simulation) {
  double young = 0;
  double warp = 0;
  for (const BodyDescription& body : simulation.model().description.bodies) {
    if (body.kind == BodyKind::solid) young = std::max(young, body.material.young);
    if (body.kind == BodyKind::cloth) warp = std::max(warp, body.fabric.warp);
  }
  std::vector<float> values = vertex_stresses(simulation.model(), simulation.positions());
  const float high = typical_high(simulation.model(), values, least_strain * std::max({young, warp, 1.0}));
  return {Paint::stress,
          std::move(values),
          high,
          warp == 0    ? "Pa"
          : young == 0 ? "N/m"
                       : "Pa (cloth: N/m)",
          {}};
}

/// Bodies keep their own colours under a solver that has no sweeps.
Insight sweep_colours(const Simulation& simulation) {
  const std::vector<int> colours = simulation.sweep_colours();
  if (colours.empty()) return {};
  return {Paint::sweep_colours,
          {colours.begin(), colours.end()},
          static_cast<float>(std::ranges::max(colours) + 1),
          "",
          {}};
}

}  // namespace

Insight inspect(const Simulation& simulation, const Look& look) {
  Insight insight;
  if (look.paint == Paint::strain) insight = strains(simulation);
  if (look.paint == Paint::stress) insight = stresses(simulation);
  if (look.paint == Paint::sweep_colours) insight = sweep_colours(simulation);
  if (look.contacts) {
    const std::vector<glm::dvec3> points = simulation.contact_points();
    insight.contacts.assign(points.begin(), points.end());
  }
  return insight;
}

}  // namespace pliant
