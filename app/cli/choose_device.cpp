#include "app/cli/choose_device.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "gpu/cuda.hpp"

namespace pliant {

std::shared_ptr<Device> choose_device(const DeviceOptions& options) {
  if (options.kind == "cpu") return make_cpu_device(options.threads);
  const CudaProbe cuda = find_cuda_device(options.threads);
  if (cuda.device) return cuda.device;
  if (options.kind == "auto") return make_cpu_device(options.threads);
  throw std::runtime_error(fmt::format("--device cuda: {}; or use --device cpu", cuda.reason));
}

void announce(const Device& device) {
  const int count = device.threads();
  const std::string threads = fmt::format(", {} thread{}", count, count == 1 ? "" : "s");
  fmt::print(stderr, "device: {} ({}{})\n", device.kind(), device.name(),
             device.kind() == "cpu" ? threads : "");
}

}  // namespace pliant
