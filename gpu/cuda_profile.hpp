#pragma once

#include <map>
#include <mutex>
#include <string_view>
#include <vector>

#include "engine/compute/profile.hpp"
#include "gpu/cuda_handles.hpp"

namespace pliant {

/// In the GPU's memory. A label is charged from the start of its kernel to that of the next.
struct Stopwatch {
  static constexpr int most_labels = 128;
  int running;  ///< The label last started, or -1 while nothing is timed.
  unsigned long long since;
  unsigned long long nanoseconds[most_labels];
  unsigned launches[most_labels];
};

struct Lap {
  Stopwatch* watch;
  int label;
};

/// Launches a kernel that only keeps the time.
void start_lap(cudaStream_t stream, Lap lap);

/// Time by label, as kernels keep it themselves: that works inside graphs, and never waits for the host.
class CudaProfile {
 public:
  explicit CudaProfile(cudaStream_t stream);

  [[nodiscard]] bool enabled() const { return enabled_; }
  /// Returns the times so far, and starts afresh.
  std::vector<StageTime> restart(bool enabled);
  /// `label` must be a string literal.
  Lap lap(std::string_view label);

 private:
  cudaStream_t stream_;
  CudaHandle<Stopwatch*, cudaFree> watch_;
  std::map<std::string_view, int> labels_;
  std::mutex mutex_;
  bool enabled_ = false;
};

}  // namespace pliant
