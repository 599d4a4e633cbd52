#pragma once

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

#include "engine/contact/weak/weak_contacts.hpp"
#include "engine/solver/pbng/plan_weak_contacts.hpp"
#include "engine/solver/shortener.hpp"

namespace pliant {

/// Finds the weak constraints that PBNG's iterate must heed. Unlike SafeMotion, it accepts every path.
template <Executor Exec>
class WeakMotion {
 public:
  WeakMotion(Exec& exec, const Model& model, const Layout& layout, const ContactScope& scope,
             Vertices& vertices, const Handles& handles)
      : layout_(layout),
        vertices_(vertices),
        handles_(handles),
        contacts_(exec, scope, plan_weak_contacts(model, layout), vertices.view().rest_high),
        shortener_(exec, layout, vertices, handles),
        stiffnesses_(exec.memory(), layout.stiffnesses),
        driven_(layout.body_count()) {}

  /// `tangled` is StrainGauge's. Returns whether the iterate had to be drawn back.
  bool advance(const Settings& settings, float time_step, const std::vector<int>& tangled, bool thorough) {
    bool drawn_back = false;
    if (settings.contact.enabled && layout_.soft_vertices() > 0) {
      if (!std::exchange(rest_inspected_, true)) contacts_.inspect_rest();
      // A path is tangled if either of its ends is.
      tangled_before_.resize(tangled.size());
      for (std::size_t body = 0; body < tangled.size(); ++body) tangled_before_[body] |= tangled[body];
      contacts_.describe_bodies(tangled_before_, driven_);
      tangled_before_ = tangled;
      const VertexView view = vertices_.view();
      const WeakInputs inputs{view.high,
                              view.low,
                              view.safe,
                              view.move,
                              view.freedom,
                              stiffnesses_.span(),
                              time_step,
                              settings.quasistatic ? 0.0F : 1.0F,
                              static_cast<float>(settings.contact.kappa.value_or(0)),
                              static_cast<float>(settings.contact.dhat.value_or(0)),
                              static_cast<float>(settings.contact.friction),
                              static_cast<float>(glm::length(settings.gravity)) * square(time_step)};
      contacts_.detect(inputs, thorough);
      // A body that has been stopped may now be in the way of one behind it.
      for (int attempt = 0; attempt < 3 && shortener_.draw_back(findings()); ++attempt) {
        contacts_.detect(inputs, thorough);
        drawn_back = true;
      }
      find_driven();
    } else if (contacts_.count() > 0) {
      contacts_.forget();
    }
    vertices_.accept_move();
    return drawn_back;
  }

  void forget() {
    contacts_.forget();
    tangled_before_.clear();
  }

  void remember_loads() { contacts_.remember_loads(vertices_.view().move, false); }
  void end_step(bool rough) { contacts_.carry_over(vertices_.view().move, rough); }

  void archive(Archive& archive) {
    contacts_.archive(archive);
    archive.keep(tangled_before_);
    archive.keep(driven_);
  }

  [[nodiscard]] const WeakContacts<Exec>& contacts() const { return contacts_; }
  [[nodiscard]] const Findings& findings() const { return contacts_.findings(); }
  /// By more than this much of an edge.
  [[nodiscard]] bool any_overlap(float depth) const {
    return std::ranges::any_of(findings().bodies,
                               [&](const BodyFindings& body) { return body.nearest < 1 - depth; });
  }

  /// A thickness that would just show, and the automatic stiffness, for the solid with the shortest edges.
  [[nodiscard]] TypicalContact typical(const Settings& settings) const {
    TypicalContact typical{huge, 1};
    const double h = settings.substep();
    for (int body = 0; body < layout_.body_count(); ++body) {
      const BodyScale& scale = layout_.bodies[body].scale;
      if (!layout_.is_soft(body) || touch_slack * scale.edge >= typical.dhat) continue;
      typical = {touch_slack * scale.edge, firm_contact * (h * h * scale.vertex_stiffness +
                                                           (settings.quasistatic ? 0 : scale.vertex_mass))};
    }
    return typical.dhat < huge ? typical : TypicalContact{1e-3, 1};
  }

 private:
  void find_driven() {
    const Groups groups(layout_, handles_, findings());
    PerBody<int> held(groups.of_body.size());
    for (int body = 0; body < layout_.body_count(); ++body)
      held[groups.of_body[body]] |= handles_.holds(body) ? 1 : 0;
    for (int body = 0; body < layout_.body_count(); ++body) driven_[body] = held[groups.of_body[body]];
  }
  const Layout& layout_;
  Vertices& vertices_;
  const Handles& handles_;
  WeakContacts<Exec> contacts_;
  Shortener<Exec> shortener_;
  Buffer<float> stiffnesses_;
  std::vector<int> driven_, tangled_before_;
  bool rest_inspected_ = false;
};

}  // namespace pliant
