#include "app/viewer/file_watch.hpp"

namespace pliant {

bool FileWatch::was_saved() {
  constexpr std::chrono::milliseconds interval(100);
  if (file_.empty() || Clock::now() < next_look_) return false;
  next_look_ = Clock::now() + interval;
  const Stamp now = stamp();
  if (std::exchange(seen_, now) != now || now == Stamp()) return false;
  return std::exchange(known_, now) != now;
}

/// Empty while there is no such file.
FileWatch::Stamp FileWatch::stamp() const {
  std::error_code error;
  const Stamp now{last_write_time(file_, error), file_size(file_, error)};
  return error ? Stamp() : now;
}

}  // namespace pliant
