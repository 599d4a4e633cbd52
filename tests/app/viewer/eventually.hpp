#pragma once

#include <chrono>
#include <thread>

namespace pliant::test {

/// Polls until `condition` holds. The limit only ends a test that would otherwise hang.
template <class Condition>
[[nodiscard]] bool eventually(Condition condition,
                              std::chrono::milliseconds interval = std::chrono::milliseconds(50)) {
  using namespace std::chrono_literals;
  const auto limit = std::chrono::steady_clock::now() + 240s;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(interval);
  }
  return true;
}

}  // namespace pliant::test
