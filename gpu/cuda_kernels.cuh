#pragma once

#include <cub/block/block_reduce.cuh>

#include "engine/compute/executor.hpp"
#include "gpu/cuda_launch.cuh"

// The ways in which a GPU's threads share the items of the engine's kernels.
namespace pliant {

inline constexpr int cuda_block = 256;

template <class Kernel>
__global__ void __launch_bounds__(cuda_block, 1)
    run_items(Lap lap, int count, const __grid_constant__ Kernel kernel) {
  const int item = start_block(lap) * static_cast<int>(blockDim.x) + static_cast<int>(threadIdx.x);
  if (item >= 0 && item < count) kernel(one_item<Kernel>(item));
}

/// Only the first thread gets the total.
template <class Total>
__device__ Total across_block(const Total& own) {
  using Reduce = cub::BlockReduce<Total, cuda_block>;
  __shared__ typename Reduce::TempStorage storage;
  return Reduce(storage).Reduce(own, [](Total a, const Total& b) {
    a.include(b);
    return a;
  });
}

/// A block's share of a range: every `stride`th item from each thread's first. Returns any total.
template <class Kernel>
__device__ auto run_share(const Kernel& kernel, int index, Range range, int stride) {
  const int first = range.begin + static_cast<int>(threadIdx.x);
  if constexpr (Reduces<Kernel>) {
    auto own = Total<Kernel>::zero();
    for (int item = first; item < range.end; item += stride)
      own.include(kernel(index, one_item<Kernel>(item)));
    return across_block(own);
  } else {
    for (int item = first; item < range.end; item += stride) kernel(index, one_item<Kernel>(item));
  }
}

template <class Kernel>
__device__ void run_pass(const Pass<Kernel>& pass, int index) {
  const Range range = pass.ranges[index];
  if (is_skipped(pass.kernel, index)) return;
  if constexpr (Reduces<Kernel>) {
    const Total<Kernel> total = run_share(pass.kernel, index, range, cuda_block);
    if (threadIdx.x == 0) pass.kernel.finish(index, total);
  } else {
    run_share(pass.kernel, index, range, cuda_block);
  }
}

/// As one argument, since nvcc cannot make a pack of them __grid_constant__.
template <class... Kernels>
struct Chain : Pass<Kernels>... {};

/// One block for each range.
template <class... Kernels>
__global__ void __launch_bounds__(cuda_block, 1)
    run_chain(Lap lap, const __grid_constant__ Chain<Kernels...> chain) {
  const int index = start_block(lap);
  if (index < 0) return;
  ((run_pass<Kernels>(chain, index), __syncthreads()), ...);
}

/// Where the blocks that share a range leave their totals.
struct SharedRanges {
  static constexpr int most_blocks = 512;  ///< About as many as a large GPU runs at once.
  static constexpr int most_parts = 32;
  static constexpr int total_bytes = 160;

  std::byte* totals;  ///< Room for one from each block.
  unsigned* arrived;  ///< By range. Zero between kernels.
  int parts;          ///< Blocks for each range.
};

/// Several blocks for each range. The last to arrive adds up their totals, in their own order.
template <class Kernel>
__global__ void __launch_bounds__(cuda_block, 1)
    run_shared(Lap lap, SharedRanges shared, const __grid_constant__ Pass<Kernel> pass) {
  const int block = start_block(lap);
  if (block < 0) return;
  // Blocks start in order, and the first parts are those that always have work.
  const int index = block % static_cast<int>(pass.ranges.size);
  const int part = block / static_cast<int>(pass.ranges.size);
  const Range whole = pass.ranges[index];
  const int parts = clamp((whole.end - whole.begin + cuda_block - 1) / cuda_block, 1, shared.parts);
  if (is_skipped(pass.kernel, index) || part >= parts) return;
  const Range range{whole.begin + part * cuda_block, whole.end};
  if constexpr (Reduces<Kernel>) {
    static_assert(sizeof(Total<Kernel>) <= SharedRanges::total_bytes);
    Total<Kernel> total = run_share(pass.kernel, index, range, parts * cuda_block);
    if (parts > 1) {
      auto* totals = reinterpret_cast<Total<Kernel>*>(shared.totals) + index * shared.parts;
      bool last = false;
      if (threadIdx.x == 0) {
        totals[part] = total;
        __threadfence();
        last = atomicInc(&shared.arrived[index], parts - 1) == parts - 1;
        __threadfence();
      }
      if (__syncthreads_or(last) == 0) return;
      total = across_block(threadIdx.x < parts ? totals[threadIdx.x] : Total<Kernel>::zero());
    }
    if (threadIdx.x == 0) pass.kernel.finish(index, total);
  } else {
    run_share(pass.kernel, index, range, parts * cuda_block);
  }
}

}  // namespace pliant
