#include "app/viewer/sample_log.hpp"

#include <algorithm>
#include <utility>

namespace pliant {
namespace {

constexpr long most_shown = 600;
constexpr std::size_t most_kept = 6000;

}  // namespace

void SampleLog::follow(const Frame& frame, std::vector<Sample> samples) {
  if (std::exchange(run_, frame.run) != frame.run) by_frame_.clear();
  const bool goes_on = !by_frame_.empty() && !shown_.empty() && shown_.back().frame <= frame.index &&
                       (samples.empty() || samples.front().frame > shown_.back().frame);
  if (!goes_on) shown_.clear();
  for (Sample& sample : samples) by_frame_[sample.frame] = std::move(sample);
  by_frame_.erase(by_frame_.upper_bound(frame.last_index), by_frame_.end());
  while (by_frame_.size() > most_kept) {
    const bool oldest_is_furthest =
        frame.index - by_frame_.begin()->first > by_frame_.rbegin()->first - frame.index;
    by_frame_.erase(oldest_is_furthest ? by_frame_.begin() : std::prev(by_frame_.end()));
  }

  const long known = std::max(shown_.empty() ? 0 : shown_.back().frame, frame.index - most_shown);
  for (auto next = by_frame_.upper_bound(known); next != by_frame_.end() && next->first <= frame.index;
       ++next)
    shown_.push_back(next->second);
  while (!shown_.empty() && shown_.front().frame <= frame.index - most_shown) shown_.pop_front();
}

}  // namespace pliant
