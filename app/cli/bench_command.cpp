#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "app/bench/benchmark.hpp"
#include "app/cli/choose_device.hpp"
#include "app/cli/commands.hpp"
#include "engine/error.hpp"
#include "engine/output_files.hpp"

namespace pliant {
namespace {

std::vector<Benchmark> choose_benchmarks(const BenchContext& context, const std::string& filter) {
  // No benchmark has a dot in its name.
  if (std::filesystem::path(filter).has_extension()) {
    return {
        {filter, true, [&] { return time_steps([&] { return context.preset(filter); }, context.device); }}};
  }
  std::vector<Benchmark> chosen = benchmarks(context);
  std::string names;
  for (const Benchmark& benchmark : chosen) names += "\n  " + benchmark.name;
  const auto is_in_group = [&](const Benchmark& benchmark) {
    return benchmark.name.starts_with(filter + "/");
  };
  const bool names_group = std::ranges::any_of(chosen, is_in_group);  // A preset may have the same name.
  std::erase_if(chosen, [&](const Benchmark& benchmark) {
    if (names_group) return !is_in_group(benchmark);
    return filter.empty() ? !benchmark.by_default : benchmark.name.find(filter) == std::string::npos;
  });
  if (chosen.empty())
    throw InputError(fmt::format("no benchmark has \"{}\" in its name; they are:{}", filter, names));
  return chosen;
}

}  // namespace

int bench_command(const SceneOptions& scene, const DeviceOptions& device, const BenchOptions& bench) {
  const BenchContext context{choose_device(device), scene.overrides};
  const std::vector<Benchmark> chosen = choose_benchmarks(context, bench.filter);
  if (std::error_code absent; equivalent(bench.json, std::filesystem::path(bench.filter), absent))
    throw InputError(
        fmt::format("{} is the input of this benchmark; choose another name for --json", bench.filter));
  if (!bench.json.empty()) prepare_json_file(bench.json, "--json");
  announce(*context.device);

  nlohmann::ordered_json results = {{"device", context.device->kind()},
                                    {"device_name", context.device->name()},
                                    {"threads", context.device->threads()}};
  for (const Benchmark& benchmark : chosen) {
    fmt::print("{}\n", benchmark.name);
    std::fflush(stdout);
    for (const Figure& figure : benchmark.run()) {
      if (figure.printed)
        fmt::print("  {:20}{:10.{}f} {}\n", figure.name, figure.value,
                   figure.value < 10     ? 2
                   : figure.value < 1000 ? 1
                                         : 0,
                   figure.unit);
      results["benchmarks"][benchmark.name][figure.name] = {{"value", figure.value}, {"unit", figure.unit}};
    }
    if (!bench.json.empty()) write_whole(bench.json, results.dump(2) + "\n");  // So far, in case of Ctrl-C.
  }
  return 0;
}

}  // namespace pliant
