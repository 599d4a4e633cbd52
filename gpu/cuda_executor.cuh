#pragma once

#include <cub/block/block_reduce.cuh>
#include <thread>

#include "engine/compute/executor.hpp"
#include "gpu/cuda_algorithms.hpp"
#include "gpu/cuda_launch.cuh"
#include "gpu/cuda_loop.hpp"

namespace pliant {

inline constexpr int cuda_block = 256;

template <class Kernel>
__global__ void __launch_bounds__(cuda_block, 1)
    run_items(Lap lap, int count, const __grid_constant__ Kernel kernel) {
  const int item = start_block(lap) * cuda_block + static_cast<int>(threadIdx.x);
  if (item >= 0 && item < count) kernel(one_item<Kernel>(item));
}

template <class Kernel>
__device__ void run_pass(const Pass<Kernel>& pass, int index) {
  const auto& [ranges, kernel] = pass;
  const Range range = ranges[index];
  if (is_skipped(kernel, index)) return;
  const int first = range.begin + static_cast<int>(threadIdx.x);
  if constexpr (Reduces<Kernel>) {
    using Reduce = cub::BlockReduce<Total<Kernel>, cuda_block>;
    __shared__ typename Reduce::TempStorage storage;
    auto own = Total<Kernel>::zero();
    for (int item = first; item < range.end; item += cuda_block)
      own.include(kernel(index, one_item<Kernel>(item)));
    const Total<Kernel> total = Reduce(storage).Reduce(own, [](Total<Kernel> a, const Total<Kernel>& b) {
      a.include(b);
      return a;
    });
    if (threadIdx.x == 0) kernel.finish(index, total);
  } else {
    for (int item = first; item < range.end; item += cuda_block) kernel(index, one_item<Kernel>(item));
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

/// Runs kernels on a GPU, an item to a thread. A loop is one graph, which runs without the host.
class CudaExecutor {
 public:
  using Loop = CudaLoop;
  static constexpr bool serial_ranges = false;
  static constexpr int range_size = cuda_block;

  explicit CudaExecutor(int threads)
      : threads_(threads > 0 ? threads
                             : static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U))) {}

  Memory& memory() { return memory_; }
  CudaProfile& profile() { return memory_.profile(); }
  /// Of the host.
  [[nodiscard]] int threads() const { return threads_; }

  template <class Kernel>
  void for_each(const char* label, int count, const Kernel& kernel) {
    run(label, run_items<Kernel>, (count + cuda_block - 1) / cuda_block, count, kernel);
  }

  template <class Kernel>
  void for_ranges(const char* label, Span<Range> ranges, const Kernel& kernel) {
    chain(label, Pass{ranges, kernel});
  }

  template <class Kernel>
  void reduce(const char* label, Span<Range> ranges, const Kernel& kernel) {
    chain(label, Pass{ranges, kernel});
  }

  template <class... Kernels>
  void chain(const char* label, const Pass<Kernels>&... passes) {
    run(label, run_chain<Kernels...>, static_cast<int>(std::max({passes.ranges.size...})),
        Chain<Kernels...>{passes...});
  }

  void scan(Buffer<int>& values, int count) {
    time_library("narrow phase/scan");
    cuda_scan(memory_, scratch_, values, count);
  }

  void sort(Buffer<Key>& keys, Buffer<Key>& spare, int count, int low_bit, int high_bit) {
    time_library("narrow phase/sort");
    cuda_sort(memory_, scratch_, keys, spare, count, low_bit, high_bit);
  }

  template <class Body>
  void repeat(Loop& loop, Span<int> go, const Body& body) {
    if (!loop) {
      time_library("host/record");
      loop = record_cuda_loop(go.data, profile().lap("host/loop"), [&](cudaStream_t stream) {
        const auto stop = [](cudaStream_t* recording) { *recording = nullptr; };
        const std::unique_ptr<cudaStream_t, decltype(stop)> guard(&recording_, stop);
        recording_ = stream;
        body();
      });
    }
    check_cuda(cudaGraphLaunch(loop.get(), memory_.stream()), "launching a graph");
  }

 private:
  template <class Function, class... Arguments>
  void run(const char* label, Function function, int blocks, const Arguments&... arguments) {
    if (blocks == 0) return;
    launch(function, blocks, cuda_block, recording_ != nullptr ? recording_ : memory_.stream(),
           profile().lap(label), arguments...);
  }

  void time_library(const char* label) {
    if (profile().enabled()) start_lap(memory_.stream(), profile().lap(label));
  }

  int threads_;
  CudaMemory memory_;
  cudaStream_t recording_ = nullptr;
  Buffer<std::byte> scratch_;
};

}  // namespace pliant
