#include "engine/solver/contact_tuning.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

namespace pliant {
namespace {

/// A shorter reach makes a harder problem. A longer one shows as a gap, and makes more pairs contacts.
constexpr double reach_by_edge = 0.15;
constexpr double reach_by_diagonal = 0.004;
constexpr double reach_by_thickness = 0.2;

/// The barrier's force is of the order of that which moves a vertex by this much of an edge.
constexpr double strength_by_edge = 0.25;

/// A contact on fine cloth must turn far more than its own vertices, and within a few iterations. It carries
/// at least this much of a vertex's diagonal, up to a quarter of the body's mass.
constexpr double cloth_mass_by_diagonal = 0.01;

/// How far a vertex may stray before candidates are found again.
constexpr double margin_by_edge = 0.04;

}  // namespace

ContactTuning::ContactTuning(const Layout& layout) : layout_(layout), automatic_(layout.body_count() + 1) {
  double longest = 0;
  for (int body = 0; body < layout.body_count(); ++body) {
    if (!layout.is_soft(body)) continue;
    const BodyScale& scale = layout.bodies[body].scale;
    automatic_[body] = std::min({reach_by_edge * scale.edge, reach_by_diagonal * scale.diagonal,
                                 scale.thickness > 0 ? reach_by_thickness * scale.thickness : huge});
    longest = std::max(longest, automatic_[body]);
  }
  std::ranges::replace(automatic_, 0.0, longest);  // Colliders and the ground leave it to the solid.
  reaches_.assign(automatic_.begin(), automatic_.end());
}

bool ContactTuning::update(const ContactSettings& settings, double time_step) {
  if (settings.dhat == dhat_ && time_step == time_step_) return false;
  time_step_ = time_step;
  if (std::exchange(dhat_, settings.dhat) != settings.dhat)
    std::ranges::copy(full_reaches(), reaches_.begin());
  return true;
}

void ContactTuning::ease_start(const Findings& findings, std::span<const float> settled) {
  for (int body = 0; body < layout_.body_count() && !dhat_; ++body) {
    if (!layout_.is_soft(body)) continue;
    const float room = !settled.empty() && settled[body] > 0 ? settled[body] : findings.bodies[body].nearest;
    reaches_[body] = std::clamp(room, reaches_[body] / 64, reaches_[body]);
  }
}

void ContactTuning::ease(const Findings& findings) {
  for (int body = 0; body < layout_.body_count(); ++body) {
    float& reach = reaches_[body];
    const float room = std::clamp(findings.bodies[body].nearest, reach, look_ahead * reach);
    reach = std::min(room, static_cast<float>(full_reach(body)));
  }
}

PerBody<float> ContactTuning::full_reaches() const {
  PerBody<float> reaches(reaches_.size());
  for (int body = 0; body < std::ssize(reaches); ++body) reaches[body] = static_cast<float>(full_reach(body));
  return reaches;
}

BodyContact ContactTuning::of_body(int body, double time_step) const {
  if (!layout_.is_soft(body)) return {huge, huge, huge};
  const BodyScale& scale = layout_.bodies[body].scale;
  const bool is_cloth = scale.thickness == 0;
  const double diagonal = scale.vertex_mass + time_step * time_step * scale.vertex_stiffness;
  return {
      static_cast<float>(strength_by_edge * scale.edge * diagonal),
      static_cast<float>(std::max(
          scale.carried_mass(), is_cloth ? std::min(cloth_mass_by_diagonal * diagonal, scale.mass / 4) : 0)),
      static_cast<float>(scale.edge)};
}

PerBody<BodyContact> ContactTuning::bodies() const {
  PerBody<BodyContact> bodies(reaches_.size());
  for (int body = 0; body < std::ssize(bodies); ++body) bodies[body] = of_body(body, time_step_);
  return bodies;
}

ContactLaw contact_law(const Settings& settings) {
  const double time_step = settings.substep();
  return {static_cast<float>(settings.contact.kappa.value_or(0)),
          static_cast<float>(settings.contact.friction),
          static_cast<float>(glm::length(settings.gravity) * time_step * time_step)};
}

std::vector<Float4> ContactTuning::allowance() const {
  double shortest_edge = huge;
  for (const BodyContact& body : bodies()) shortest_edge = std::min<double>(shortest_edge, body.edge);
  const auto allowed = [&](int body) {
    const double margin =
        margin_by_edge * (layout_.is_soft(body) ? layout_.bodies[body].scale.edge : shortest_edge);
    const double least =
        body < layout_.body_count() ? least_reach_by_edge * layout_.bodies[body].scale.longest_edge : 0;
    return Float4{static_cast<float>(margin), static_cast<float>(std::max(full_reach(body) / 2, least)), 0,
                  0};
  };
  std::vector<Float4> allowance(layout_.vertex_count());
  std::ranges::transform(layout_.body_of, allowance.begin(), allowed);
  return allowance;
}

TypicalContact ContactTuning::typical(const Settings& settings) const {
  ContactLaw law = contact_law(settings);
  law.kappa = 0;
  std::vector<TypicalContact> solids;
  for (int body = 0; body < layout_.body_count(); ++body) {
    if (!layout_.is_soft(body)) continue;
    const float strength = law.strength(of_body(body, settings.substep()), {huge, huge, huge},
                                        static_cast<float>(automatic_[body]));
    solids.push_back({automatic_[body], strength / automatic_[body]});
  }
  if (solids.empty()) return {1e-3, 1};
  const auto middle = solids.begin() + std::ssize(solids) / 2;
  std::ranges::nth_element(solids, middle, {}, &TypicalContact::dhat);
  return *middle;
}

}  // namespace pliant
