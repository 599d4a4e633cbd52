#pragma once

#include <map>

#include "engine/simulation.hpp"

namespace pliant {

/// Snapshots by frame, within a bound on memory. The first and the newest always stay; between them, they
/// thin out with their distance from the newest.
class History {
 public:
  struct Moment {
    Snapshot snapshot;
    StepReport report;
  };

  explicit History(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  void keep(long frame, Moment moment);
  void forget_after(long frame);

  /// The last one that is not after `frame`. Needs one for frame 0.
  [[nodiscard]] const std::pair<const long, Moment>& before(long frame) const {
    return *--moments_.upper_bound(frame);
  }
  /// With the models and modes that the snapshots keep alive.
  [[nodiscard]] std::size_t bytes() const;

 private:
  void drop_least_needed(long newest);

  std::size_t most_bytes_;
  std::map<long, Moment> moments_;
};

}  // namespace pliant
