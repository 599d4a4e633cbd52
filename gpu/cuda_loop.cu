#include "gpu/cuda_launch.cuh"
#include "gpu/cuda_loop.hpp"

namespace pliant {
namespace {

__global__ void set_condition(Lap lap, cudaGraphConditionalHandle condition, const int* go) {
  start_block(lap);
  cudaGraphSetConditional(condition, *go != 0 ? 1 : 0);
}

/// A failed launch must not leave the thread capturing.
void capture(cudaGraph_t graph, const std::function<void(cudaStream_t)>& record) {
  const CudaStream stream = make_cuda_stream();
  check_cuda(
      cudaStreamBeginCaptureToGraph(stream.get(), graph, nullptr, nullptr, 0, cudaStreamCaptureModeRelaxed),
      "recording a graph");
  try {
    record(stream.get());
    check_cuda(cudaGetLastError(), "recording a graph");
  } catch (...) {
    cudaStreamEndCapture(stream.get(), &graph);
    throw;
  }
  check_cuda(cudaStreamEndCapture(stream.get(), &graph), "recording a graph");
}

}  // namespace

CudaLoop record_cuda_loop(const int* go, Lap lap, const std::function<void(cudaStream_t)>& record) {
  cudaGraph_t graph = nullptr;
  check_cuda(cudaGraphCreate(&graph, 0), "creating a graph");
  const CudaHandle<cudaGraph_t, cudaGraphDestroy> owner(graph);
  cudaGraphConditionalHandle condition = 0;
  check_cuda(cudaGraphConditionalHandleCreate(&condition, graph, 0, 0), "creating a graph's condition");

  void* arguments[] = {&lap, &condition, &go};
  const cudaKernelNodeParams test{reinterpret_cast<void*>(set_condition), 1, 1, 0, arguments, nullptr};
  cudaGraphNode_t first = nullptr;
  check_cuda(cudaGraphAddKernelNode(&first, graph, nullptr, 0, &test), "adding a graph's first test");

  cudaGraphNodeParams parameters = {};
  parameters.type = cudaGraphNodeTypeConditional;
  parameters.conditional.handle = condition;
  parameters.conditional.type = cudaGraphCondTypeWhile;
  parameters.conditional.size = 1;
  cudaGraphNode_t loop = nullptr;
#if CUDART_VERSION >= 13000
  check_cuda(cudaGraphAddNode(&loop, graph, &first, nullptr, 1, &parameters), "adding a graph's loop");
#else
  check_cuda(cudaGraphAddNode(&loop, graph, &first, 1, &parameters), "adding a graph's loop");
#endif
  capture(parameters.conditional.phGraph_out[0], [&](cudaStream_t stream) {
    record(stream);
    launch(set_condition, 0, 1, stream, lap, condition, go);
  });

  cudaGraphExec_t executable = nullptr;
  check_cuda(cudaGraphInstantiate(&executable, graph, 0), "instantiating a graph");
  return CudaLoop(executable);
}

}  // namespace pliant
