#pragma once

#include <span>
#include <vector>

#include "engine/scene/model.hpp"
#include "engine/solver/state.hpp"

namespace pliant {

/// How the bodies of an edited scene descend from those before the edit.
class Succession {
 public:
  Succession(const Model& before, const Model& after);

  /// By body: its number before the edit, or -1 if it is new, or has another shape or place.
  [[nodiscard]] const std::vector<int>& origins() const { return origins_; }
  /// Whether the edit has left all but materials and settings alone.
  [[nodiscard]] bool keeps_structure() const;

  /// Positions from before the edit, with new bodies at rest.
  [[nodiscard]] std::vector<glm::dvec3> carry(std::span<const glm::dvec3> positions) const;
  /// Likewise, with new bodies at their first velocities.
  [[nodiscard]] State carry(const State& state) const;
  /// By body: whether what was known to be apart before the edit still is.
  [[nodiscard]] std::vector<bool> settled() const;

 private:
  void copy_kept(std::span<const glm::dvec3> from, std::span<glm::dvec3> to) const;

  const Model& before_;
  const Model& after_;
  std::vector<int> origins_;
};

}  // namespace pliant
