#pragma once

#include <vector>

#include "engine/compute/archive.hpp"
#include "engine/contact/findings.hpp"
#include "engine/solver/layout.hpp"
#include "engine/solver/per_body.hpp"

namespace pliant {

ContactLaw contact_law(const Settings& settings);

/// Chooses the barrier's reach and strength for each body, the ground included, from its own sizes. A pair
/// takes the shorter reach, and the two strengths in series.
class ContactTuning {
 public:
  explicit ContactTuning(const Layout& layout);

  /// Returns whether anything has changed.
  bool update(const ContactSettings& settings, double time_step);

  /// Shortens the reach of each body that starts nearer than that to something, which would throw it off. One
  /// that has `settled` (see State) takes that reach instead.
  void ease_start(const Findings& findings, std::span<const float> settled);
  /// Gives that reach back as room appears, which costs no energy.
  void ease(const Findings& findings);

  void archive(Archive& archive) {
    archive.keep(reaches_);
    archive.keep(dhat_);
    archive.keep(time_step_);
  }

  [[nodiscard]] const std::vector<float>& reaches() const { return reaches_; }
  /// Those that the bodies have once there is room.
  [[nodiscard]] PerBody<float> full_reaches() const;
  [[nodiscard]] PerBody<BodyContact> bodies() const;
  /// See BroadPhase::set_allowance.
  [[nodiscard]] std::vector<Float4> allowance() const;
  /// The medians over solids of what "auto" stands for.
  [[nodiscard]] TypicalContact typical(const Settings& settings) const;

 private:
  [[nodiscard]] double full_reach(int body) const { return dhat_.value_or(automatic_[body]); }
  [[nodiscard]] BodyContact of_body(int body, double time_step) const;

  const Layout& layout_;
  std::vector<double> automatic_;
  std::vector<float> reaches_;
  std::optional<double> dhat_;
  double time_step_ = 0;
};

}  // namespace pliant
