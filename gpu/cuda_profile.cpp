#include "gpu/cuda_profile.hpp"

#include <algorithm>
#include <stdexcept>

namespace pliant {
namespace {

void copy_watch(Stopwatch* target, const Stopwatch* source, cudaStream_t stream) {
  check_cuda(cudaMemcpyAsync(target, source, sizeof(Stopwatch), cudaMemcpyDefault, stream), "timing");
  check_cuda(cudaStreamSynchronize(stream), "timing");
}

void reset(Stopwatch* watch, bool running, cudaStream_t stream) {
  Stopwatch fresh{};
  fresh.running = running ? 0 : -1;
  copy_watch(watch, &fresh, stream);
}

}  // namespace

CudaProfile::CudaProfile(cudaStream_t stream) : stream_(stream) {
  void* watch = nullptr;
  check_cuda(cudaMalloc(&watch, sizeof(Stopwatch)), "allocating memory");
  watch_.reset(static_cast<Stopwatch*>(watch));
  reset(watch_.get(), false, stream_);
}

std::vector<StageTime> CudaProfile::restart(bool enabled) {
  std::vector<StageTime> times;
  if (enabled_) {
    Stopwatch watch{};
    copy_watch(&watch, watch_.get(), stream_);
    const std::scoped_lock lock(mutex_);
    for (const auto& [label, index] : labels_) {
      if (watch.launches[index] == 0) continue;
      times.push_back(
          {std::string(label), watch.launches[index], 1e-6 * static_cast<double>(watch.nanoseconds[index])});
    }
  }
  if (enabled_ || enabled) reset(watch_.get(), enabled, stream_);
  enabled_ = enabled;
  return times;
}

Lap CudaProfile::lap(std::string_view label) {
  const std::scoped_lock lock(mutex_);
  const int index = labels_.try_emplace(label, static_cast<int>(labels_.size())).first->second;
  if (index >= Stopwatch::most_labels) throw std::logic_error("kernels have more labels than a Stopwatch");
  return {watch_.get(), index};
}

}  // namespace pliant
