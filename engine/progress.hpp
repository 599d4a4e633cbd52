#pragma once

#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string>

namespace pliant {

/// Lets another thread follow long work, and stop it. By default nobody does.
struct Progress {
  /// Throws std::runtime_error once the work must stop.
  void reach(double fraction) const {
    if (stop.stop_requested()) throw std::runtime_error("cancelled");
    if (listener) listener(what, begin + fraction * (end - begin));
  }

  /// One of `count` equal parts of this work.
  [[nodiscard]] Progress part(std::string name, long index, long count) const {
    const double size = (end - begin) / static_cast<double>(count);
    const double first = begin + static_cast<double>(index) * size;
    return {stop, listener, std::move(name), first, first + size};
  }

  std::stop_token stop{};
  std::function<void(const std::string& what, double fraction)> listener{};
  std::string what{};
  double begin = 0, end = 1;  ///< Its share of the whole.
};

}  // namespace pliant
