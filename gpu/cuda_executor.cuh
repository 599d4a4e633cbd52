#pragma once

#include <cub/block/block_reduce.cuh>
#include <thread>

#include "engine/compute/executor.hpp"
#include "engine/compute/profile.hpp"
#include "gpu/cuda_algorithms.hpp"
#include "gpu/cuda_loop.hpp"

namespace pliant {

inline constexpr int cuda_block = 256;

template <class Kernel>
__global__ void __launch_bounds__(cuda_block, 1) run_items(int count, const __grid_constant__ Kernel kernel) {
  const int item = static_cast<int>(blockIdx.x * cuda_block + threadIdx.x);
  if (item < count) kernel(one_item<Kernel>(item));
}

/// One block for each range.
template <class Kernel>
__global__ void __launch_bounds__(cuda_block, 1)
    run_ranges(Span<Range> ranges, const __grid_constant__ Kernel kernel) {
  const int index = static_cast<int>(blockIdx.x);
  if (is_skipped(kernel, index)) return;
  const Range range = ranges[index];
  for (int item = range.begin + static_cast<int>(threadIdx.x); item < range.end; item += cuda_block) {
    kernel(index, one_item<Kernel>(item));
  }
}

template <class Kernel>
__global__ void __launch_bounds__(cuda_block, 1)
    reduce_ranges(Span<Range> ranges, const __grid_constant__ Kernel kernel) {
  using Reduce = cub::BlockReduce<Total<Kernel>, cuda_block>;
  __shared__ typename Reduce::TempStorage storage;
  const int index = static_cast<int>(blockIdx.x);
  if (is_skipped(kernel, index)) return;
  const Range range = ranges[index];
  auto own = Total<Kernel>::zero();
  for (int item = range.begin + static_cast<int>(threadIdx.x); item < range.end; item += cuda_block) {
    own.include(kernel(index, one_item<Kernel>(item)));
  }
  const Total<Kernel> total = Reduce(storage).Reduce(own, [](Total<Kernel> a, const Total<Kernel>& b) {
    a.include(b);
    return a;
  });
  if (threadIdx.x == 0) kernel.finish(index, total);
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
  Profile& profile() { return profile_; }
  /// Of the host.
  [[nodiscard]] int threads() const { return threads_; }

  template <class Kernel>
  void for_each(const char* label, int count, const Kernel& kernel) {
    const int blocks = (count + cuda_block - 1) / cuda_block;
    if (blocks > 0) launch(label, [&] { run_items<<<blocks, cuda_block, 0, stream_>>>(count, kernel); });
  }

  template <class Kernel>
  void for_ranges(const char* label, Span<Range> ranges, const Kernel& kernel) {
    if (ranges.size > 0)
      launch(label, [&] { run_ranges<<<ranges.size, cuda_block, 0, stream_>>>(ranges, kernel); });
  }

  template <class Kernel>
  void reduce(const char* label, Span<Range> ranges, const Kernel& kernel) {
    if (ranges.size > 0)
      launch(label, [&] { reduce_ranges<<<ranges.size, cuda_block, 0, stream_>>>(ranges, kernel); });
  }

  void scan(Buffer<int>& values, int count) {
    launch("narrow phase/scan", [&] { cuda_scan(memory_, scratch_, values, count); });
  }

  void sort(Buffer<Key>& keys, Buffer<Key>& spare, int count, int low_bit, int high_bit) {
    launch("narrow phase/sort", [&] { cuda_sort(memory_, scratch_, keys, spare, count, low_bit, high_bit); });
  }

  template <class Body>
  void repeat(Loop& loop, Span<int> go, const Body& body) {
    if (profile_.enabled()) {  // Kernels in a graph cannot be timed one by one.
      for (int more = 0; memory_.download(&more, go.data, sizeof(more)), more != 0;) body();
      return;
    }
    if (!loop) {
      loop = record_cuda_loop(go.data, [&](cudaStream_t recording) {
        const auto restore = [this](cudaStream_t* stream) { *stream = memory_.stream(); };
        const std::unique_ptr<cudaStream_t, decltype(restore)> guard(&stream_, restore);
        stream_ = recording;
        body();
      });
    }
    check_cuda(cudaGraphLaunch(loop.get(), stream_), "launching a graph");
  }

 private:
  template <class Launch>
  void launch(const char* label, const Launch& work) {
    profile_.run(label, [&] {
      work();
      check_cuda(cudaGetLastError(), label);
      if (profile_.enabled()) memory_.wait();
    });
  }

  int threads_;
  CudaMemory memory_;
  cudaStream_t stream_ = memory_.stream();  ///< Where kernels go.
  Buffer<std::byte> scratch_;
  Profile profile_;
};

}  // namespace pliant
