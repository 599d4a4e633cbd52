#pragma once

#include <thread>

#include "engine/compute/executor.hpp"
#include "gpu/cuda_algorithms.hpp"
#include "gpu/cuda_kernels.cuh"
#include "gpu/cuda_loop.hpp"

namespace pliant {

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
    // Few items go in small blocks, so that every multiprocessor's cache serves some.
    constexpr int filling_blocks = 256;
    const int threads = std::clamp(count / filling_blocks / 32 * 32, 32, cuda_block);
    run(label, run_items<Kernel>, (count + threads - 1) / threads, threads, count, kernel);
  }

  template <class Kernel>
  void for_ranges(const char* label, Span<Range> ranges, const Kernel& kernel) {
    chain(label, Pass{ranges, kernel});
  }

  template <class Kernel>
  requires Kernel::long_ranges void chain(const char* label, const Pass<Kernel>& pass) {
    const auto ranges = static_cast<int>(pass.ranges.size);
    const int parts =
        std::clamp(SharedRanges::most_blocks / std::max(ranges, 1), 1, SharedRanges::most_parts);
    run(label, run_shared<Kernel>, ranges * parts, cuda_block,
        SharedRanges{totals_.span().data, arrived_.span().data, parts}, pass);
  }

  template <class... Kernels>
  void chain(const char* label, const Pass<Kernels>&... passes) {
    run(label, run_chain<Kernels...>, static_cast<int>(std::max({passes.ranges.size...})), cuda_block,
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
  void run(const char* label, Function function, int blocks, int threads, const Arguments&... arguments) {
    if (blocks == 0) return;
    launch(function, blocks, threads, recording_ != nullptr ? recording_ : memory_.stream(),
           profile().lap(label), arguments...);
  }

  void time_library(const char* label) {
    if (profile().enabled()) start_lap(memory_.stream(), profile().lap(label));
  }

  int threads_;
  CudaMemory memory_;
  cudaStream_t recording_ = nullptr;
  Buffer<std::byte> scratch_;
  Buffer<std::byte> totals_{memory_, SharedRanges::most_blocks* SharedRanges::total_bytes};
  Buffer<unsigned> arrived_ = Buffer<unsigned>::zeroed(memory_, SharedRanges::most_blocks);
};

}  // namespace pliant
