#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <map>
#include <stop_token>
#include <string>
#include <vector>

namespace pliant {

struct ProcessLimits {
  std::chrono::seconds time{0};  ///< By the wall clock.
  std::size_t memory = 0;        ///< Bytes of address space.
  std::stop_token stop{};        ///< A request kills the process, which has then failed.
};

/// Values of environment variables, by name.
using Environment = std::map<std::string, std::string>;

enum class ProcessOutcome { succeeded, failed, timed_out, not_installed };

/// Runs a program from the PATH in `directory`, without a shell, and waits for it. It has no input, its
/// output is discarded, and it leaves no core dump. It has our environment, with `overrides` on top.
ProcessOutcome run_limited(const std::string& program, const std::vector<std::string>& arguments,
                           const std::filesystem::path& directory, const ProcessLimits& limits,
                           const Environment& overrides = {});

}  // namespace pliant
