#pragma once

#include <cuda_runtime.h>

#include "gpu/cuda_profile.hpp"

// How every kernel starts. Its first block only keeps the time, and the others do the work.
namespace pliant {

/// Waits for the kernel before, and returns the number of this block among the working ones, or -1.
__device__ inline int start_block(Lap lap) {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  cudaTriggerProgrammaticLaunchCompletion();
#endif
  if (blockIdx.x == 0 && threadIdx.x == 0 && lap.watch->running >= 0) {
    unsigned long long now = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    Stopwatch& watch = *lap.watch;
    if (watch.since != 0) watch.nanoseconds[watch.running] += now - watch.since;
    watch.since = now;
    watch.running = lap.label;
    ++watch.launches[lap.label];
  }
  return static_cast<int>(blockIdx.x) - 1;
}

/// Whether kernels have the wait above, so that each may be set up while the one before still runs.
bool launches_overlap();

/// `kernel` must begin with start_block().
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Lap, Parameters...), int blocks, int threads, cudaStream_t stream, Lap lap,
            const Arguments&... arguments) {
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t configuration{blocks + 1, threads,  0,
                                         stream,     &overlap, launches_overlap() ? 1U : 0U};
  check_cuda(cudaLaunchKernelEx(&configuration, kernel, lap, arguments...), "launching a kernel");
}

}  // namespace pliant
