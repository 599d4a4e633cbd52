#pragma once

#include <deque>
#include <map>

#include "app/viewer/frame.hpp"

namespace pliant {

/// The latest steps of a run. Those after the frame on screen are kept too, for scrubbing forward again.
class SampleLog {
 public:
  void follow(const Frame& frame, std::vector<Sample> samples);

  /// Up to that frame, the oldest first.
  [[nodiscard]] const std::deque<Sample>& shown() const { return shown_; }

 private:
  int run_ = 0;
  std::map<long, Sample> by_frame_;
  std::deque<Sample> shown_;
};

}  // namespace pliant
