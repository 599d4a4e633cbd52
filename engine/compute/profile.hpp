#pragma once

#include <chrono>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pliant {

struct StageTime {
  std::string label;  ///< "stage/kernel"
  long launches = 0;
  double ms = 0;
};

/// Wall time by label.
class Profile {
 public:
  /// Returns the times so far, and starts afresh.
  std::vector<StageTime> restart(bool enabled) {
    std::vector<StageTime> result;
    for (const auto& [label, time] : times_) result.push_back({std::string(label), time.launches, time.ms});
    times_.clear();
    enabled_ = enabled;
    return result;
  }

  /// `label` must be a string literal.
  template <class Work>
  void run(std::string_view label, const Work& work) {
    const auto start = enabled_ ? Clock::now() : Clock::time_point();
    work();
    if (!enabled_) return;
    StageTime& time = times_[label];
    time.launches += 1;
    time.ms += std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  std::map<std::string_view, StageTime> times_;
  bool enabled_ = false;
};

}  // namespace pliant
