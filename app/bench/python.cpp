#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <numeric>

#include "app/bench/benchmark.hpp"
#include "engine/mesh/fill/limited_process.hpp"
#include "engine/mesh/fill/temporary_directory.hpp"

namespace pliant {
namespace {

constexpr int rounds = 3;
constexpr int timed_frames = 100;

constexpr std::pair<std::string_view, std::string_view> scripts[] = {
#include "bench_scripts.inc"
};

}  // namespace

// Both sides take the same frames in turn, so each frame's least time leaves out most of the machine's noise.
Figures time_python(const std::string& preset) {
  const BenchContext context{make_cpu_device(1), {}};
  const TemporaryDirectory folder("bench");
  std::vector<double> native(timed_frames, std::numeric_limits<double>::infinity());
  std::vector<double> called = native;
  std::vector<double> binding = native;
  for (int round = 0; round < rounds; ++round) {
    const ProcessOutcome outcome =
        run_limited("python3", {"-c", std::string(scripts[0].second), preset, std::to_string(timed_frames)},
                    folder.path(), {std::chrono::minutes(5), 16UL << 30U});
    if (outcome != ProcessOutcome::succeeded) {
      fmt::print(stderr, "  skipped: the python3 on the PATH could not import pliant and step with it\n");
      return {};
    }
    std::ifstream times(folder.path() / "times.txt");
    times.exceptions(std::ios::failbit);
    Simulation simulation(context.preset(preset), context.device);
    for (int frame = 0; frame < timed_frames; ++frame) {
      double whole = 0;
      double inside = 0;
      times >> whole >> inside;
      native[frame] = std::min(native[frame], simulation.step().ms);
      called[frame] = std::min(called[frame], whole);
      binding[frame] = std::min(binding[frame], whole - inside);
    }
  }
  const auto mean = [](const std::vector<double>& ms) {
    return std::reduce(ms.begin(), ms.end()) / timed_frames;
  };
  return {{"from C++", mean(native), "ms a step"},
          {"from Python", mean(called), "ms a step"},
          {"in the binding", 1000 * mean(binding), "µs"}};
}

}  // namespace pliant
