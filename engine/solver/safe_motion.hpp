#pragma once

#include <algorithm>

#include "engine/contact/contact_set.hpp"
#include "engine/solver/contact_tuning.hpp"
#include "engine/solver/handles.hpp"
#include "engine/solver/motion_kernels.hpp"
#include "engine/solver/shortener.hpp"

namespace pliant {

/// The only way by which vertices move where surfaces must never cross. A solver proposes any iterate it
/// likes; it becomes the safe move only if the straight path there is proven free of collisions, and
/// otherwise yields the contacts to heed.
template <Executor Exec>
class SafeMotion {
 public:
  SafeMotion(Exec& exec, const ContactScope& scope, const Layout& layout, Vertices& vertices,
             Handles& handles)
      : exec_(exec),
        layout_(layout),
        vertices_(vertices),
        handles_(handles),
        tuning_(layout),
        contacts_(exec, scope,
                  build_surface(layout.triangles, layout.rest, layout.body_of, layout.soft_vertices()),
                  layout.vertex_count()),
        shortener_(exec, layout, vertices, handles),
        from_(exec.memory(), layout.vertex_count()),
        to_(exec.memory(), layout.vertex_count()),
        reaches_(exec.memory(), layout.body_count() + 1),
        handle_shares_(exec.memory(), handles.count()) {}

  /// From positions that have not moved yet. Throws InputError if they are too close. See State for
  /// `reaches`.
  void start(const Model& model, const Settings& settings, std::span<const float> reaches) {
    contacts_.forget();
    begin_step(settings);
    check_start(model, detect());
    tuning_.ease_start(findings(), reaches);
  }

  void begin_step(const Settings& settings) {
    settings_ = settings;
    if (tuning_.update(settings.contact, settings.substep())) contacts_.set_allowance(tuning_.allowance());
    contacts_.describe_bodies(tuning_.bodies());
    reaches_.upload(tuning_.reaches());
  }

  /// Checks the path to the iterate, and accepts it if it is clear. A blocked handle stops for this step.
  bool propose() {
    detect();
    for (int attempt = 0; attempt < 4 && !clear() && stop_blocked_handles(); ++attempt) detect();
    if (clear()) accept();
    return clear();
  }

  /// The same for a prediction. One that flies deep into something is a poor start, so it is drawn back.
  bool propose_prediction() {
    if (propose()) return true;
    return shortener_.draw_back(findings()) && propose();
  }

  /// Turns an iterate whose path hits into a safe move without the solver's help. Shallow hits are pushed
  /// apart; where that fails, groups stop short, then move as one, and at last stand still.
  void force_clear() {
    for (int attempt = 0; attempt < 4 && !has_deep_hits(findings()); ++attempt) {
      push_apart();
      if (propose()) return;
    }
    PerBody<bool> still(layout_.body_count() + 1);
    for (int attempt = 0; !clear(); ++attempt) {
      PerBody<Float4> keep = shortener_.plan(findings(), &BodyFindings::safe_until);
      bool progress = attempt < 4;
      for (int body = 0; body < layout_.body_count(); ++body) {
        if (keep[body].w >= 1) continue;
        if (attempt >= 3) keep[body].w = 0;
        if (attempt >= 4) {
          keep[body] = {0, 0, 0, 0};
          progress |= !still[body];
          still[body] = true;
        }
        handles_.hold_back(body, keep[body].w);
      }
      if (!progress) break;  // The hits that remain are between bodies that do not move.
      shortener_.shorten(keep, true);
      detect();
    }
    accept();
  }

  /// `balanced`: whether the iterate is near enough to the minimum for a shut gap to mean that its barrier is
  /// too soft. Hardening for want of iterations would only make them scarcer.
  void remember_loads(bool balanced) { contacts_.remember_loads(vertices_.view().move, balanced); }

  void end_step() {
    carry_over();
    tuning_.ease(findings());
  }

  /// All of end_step() that a move which amends the step needs: reaches may grow only once for each search.
  void carry_over() { contacts_.carry_over(vertices_.view().move); }

  void archive(Archive& archive) {
    tuning_.archive(archive);
    contacts_.archive(archive);
  }

  [[nodiscard]] const ContactSet<Exec>& contacts() const { return contacts_; }
  [[nodiscard]] const Findings& findings() const { return contacts_.findings(); }

  [[nodiscard]] const ContactTuning& tuning() const { return tuning_; }

 private:
  [[nodiscard]] bool clear() const { return findings().clear; }

  const Findings& detect() {
    if (!settings_.contact.enabled || layout_.soft_vertices() == 0) return contacts_.forget();
    const VertexView view = vertices_.view();
    exec_.for_each("narrow phase/path", layout_.vertex_count(),
                   MarkPath{view, reaches_.span(), from_.span(), to_.span()});
    return contacts_.detect({view.high, from_.span(), to_.span()},
                            {view.rest_high, view.move, view.freedom, contact_law(settings_)});
  }

  void accept() {
    vertices_.accept_move();
    handles_.accept_move();
  }

  /// Returns whether there were any.
  bool stop_blocked_handles() {
    if (handles_.count() == 0) return false;
    PerBody<float> shares(handles_.count(), 1);
    handle_shares_.upload(shares);
    exec_.for_each(
        "safety/blocked handles", contacts_.count(),
        FindBlockedHandles{contacts_.view().contacts, vertices_.view().holders, handle_shares_.span()});
    handle_shares_.download(shares);
    if (std::ranges::min(shares) >= 1) return false;
    for (int handle = 0; handle < handles_.count(); ++handle) handles_.shorten(handle, shares[handle]);
    exec_.for_each("safety/blocked handles", layout_.vertex_count(),
                   ShortenHandles{vertices_.view(), handle_shares_.span()});
    return true;
  }

  void push_apart() {
    for (int sweep = 0; sweep < 8; ++sweep) {
      exec_.for_each("safety/push apart", contacts_.count(),
                     FindImpulses{contacts_.view(), vertices_.view()});
      exec_.for_each("safety/push apart", layout_.soft_vertices(),
                     ApplyImpulses{contacts_.view(), vertices_.view()});
    }
  }

  Exec& exec_;
  const Layout& layout_;
  Vertices& vertices_;
  Handles& handles_;
  ContactTuning tuning_;
  Settings settings_;
  ContactSet<Exec> contacts_;
  Shortener<Exec> shortener_;
  Buffer<Float4> from_, to_;
  Buffer<float> reaches_, handle_shares_;
};

}  // namespace pliant
