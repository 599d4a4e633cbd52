#include "gpu/cuda_memory.hpp"

#include <utility>

namespace pliant {

CudaMemory::CudaMemory() {
  void* pinned = nullptr;
  check_cuda(cudaMallocHost(&pinned, staging_bytes), "allocating pinned memory");
  staging_.reset(static_cast<std::byte*>(pinned));
}

CudaMemory::~CudaMemory() { cudaStreamSynchronize(stream_.get()); }

// In stream order: cudaFree would wait for the whole device, even while another thread records a graph.
void* CudaMemory::allocate(std::size_t bytes) {
  void* block = nullptr;
  check_cuda(cudaMallocAsync(&block, std::max<std::size_t>(bytes, 1), stream_.get()), "allocating memory");
  return block;
}

void CudaMemory::release(void* block, std::size_t /*bytes*/) noexcept {
  try {
    cudaFreeAsync(block, stream());
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the GPU is lost, and the block with it.
  }
}

void CudaMemory::upload(void* target, const void* host, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (bytes > staging_bytes) return transfer(target, host, bytes);
  std::byte* staged = stage(bytes);
  std::copy_n(static_cast<const std::byte*>(host), bytes, staged);
  add(target, staged, bytes);
}

void CudaMemory::request(void* host, const void* source, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (bytes > staging_bytes) return transfer(host, source, bytes);
  std::byte* staged = stage(bytes);
  add(staged, source, bytes);
  arrivals_.push_back({host, staged, bytes});
}

void CudaMemory::wait() {
  const std::scoped_lock lock(mutex_);
  drain();
}

void CudaMemory::copy(void* target, const void* source, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  add(target, source, bytes);
}

void CudaMemory::zero(void* target, std::size_t bytes) { copy(target, nullptr, bytes); }

cudaStream_t CudaMemory::stream() {
  const std::scoped_lock lock(mutex_);
  flush();
  return stream_.get();
}

void CudaMemory::add(void* target, const void* source, std::size_t bytes) {
  while (!moves_.add(target, source, bytes)) flush();
}

template <class Work>
void CudaMemory::or_drop_requests(const Work& work) {
  try {
    work();
  } catch (...) {
    arrivals_.clear();  // Those who asked are about to be gone.
    throw;
  }
}

void CudaMemory::flush() {
  if (moves_.count > 0)
    or_drop_requests([&] { moves_.launch_on(stream_.get(), profile_.lap("host/copies")); });
}

void CudaMemory::drain() {
  or_drop_requests([&] {
    moves_.launch_on(stream_.get(), profile_.lap("host/wait"));
    check_cuda(cudaStreamSynchronize(stream_.get()), "a kernel or a copy");
  });
  for (const auto& [host, staged, bytes] : arrivals_)
    std::copy_n(staged, bytes, static_cast<std::byte*>(host));
  arrivals_.clear();
  staged_ = 0;
}

std::byte* CudaMemory::stage(std::size_t bytes) {
  constexpr std::size_t alignment = 16;
  if (staged_ + bytes > staging_bytes) drain();
  return staging_.get() + std::exchange(staged_, staged_ + (bytes + alignment - 1) / alignment * alignment);
}

void CudaMemory::transfer(void* target, const void* source, std::size_t bytes) {
  flush();
  or_drop_requests([&] {
    check_cuda(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, stream_.get()), "a copy");
  });
  drain();
}

}  // namespace pliant
