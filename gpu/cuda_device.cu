#include "engine/solver/executor_device.hpp"
#include "gpu/cuda.hpp"
#include "gpu/cuda_executor.cuh"

namespace pliant {
namespace {

std::string version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

}  // namespace

// Every thread's current device is the first. CUDA_VISIBLE_DEVICES picks another.
CudaProbe find_cuda_device(int threads) {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) return {nullptr, "no NVIDIA driver is installed"};
  const int needed = std::max(12040, CUDART_VERSION / 1000 * 1000);
  if (driver < needed) {
    return {nullptr, "the NVIDIA driver has CUDA " + version_text(driver) + ", and this build needs " +
                         version_text(needed)};
  }

  cudaDeviceProp properties{};
  cudaFuncAttributes attributes{};
  cudaError_t status = cudaGetDeviceProperties(&properties, 0);
  // Fails on a GPU that this build has no code for.
  if (status == cudaSuccess) status = cudaFuncGetAttributes(&attributes, run_items<FinishStep>);
  if (status != cudaSuccess) {
    cudaGetLastError();
    return {nullptr, cudaGetErrorString(status)};
  }
  if (properties.memoryPoolsSupported == 0)
    return {nullptr, std::string(properties.name) + " has no memory pools"};
  return {std::make_shared<ExecutorDevice<CudaExecutor>>("cuda", properties.name, threads), ""};
}

}  // namespace pliant
