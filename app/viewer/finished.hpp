#pragma once

#include <future>

namespace pliant {

/// Whether a future's get() would return at once.
inline constexpr auto finished = [](const auto& future) {
  return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
};

}  // namespace pliant
