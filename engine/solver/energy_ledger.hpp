#pragma once

#include <optional>

#include "engine/compute/archive.hpp"
#include "engine/solver/layout.hpp"

namespace pliant {

/// J, at the end of a step.
struct Energies {
  double kinetic, elastic, contact;
  double fallen;  ///< Gravity's work in the step.

  [[nodiscard]] double held() const { return kinetic + elastic + contact; }
};

/// How much energy a scene has lost since it was last driven. Only a step that spent its budget can gain any,
/// and none may gain more than that.
class EnergyLedger {
 public:
  explicit EnergyLedger(const Layout& layout);

  /// From a start at which contacts and springs hold nothing. Without one, the first step counts as driven.
  void open(const std::optional<Energies>& start);

  [[nodiscard]] bool is_overdrawn(const Energies& now) const;
  /// `driven`: whether anything but gravity may have done work.
  void book(const Energies& now, bool driven);

  void archive(Archive& archive) {
    archive.keep(held_);
    archive.keep(spare_);
  }

 private:
  [[nodiscard]] double gain(const Energies& now) const;
  [[nodiscard]] double rounding(const Energies& now) const;

  double elastic_rounding_ = 0;
  double held_ = -1;  ///< Negative if unknown.
  double spare_ = 0;
};

}  // namespace pliant
