#pragma once

// PLIANT_FN marks a function that kernels call, on either processor, and PLIANT_LAMBDA a lambda inside one.
// An optimised build always inlines both: lanes that cross a call go through memory.
#ifdef __CUDACC__
#define PLIANT_FN __host__ __device__ __forceinline__
#define PLIANT_LAMBDA
#elif defined(__OPTIMIZE__)
#define PLIANT_FN inline __attribute__((always_inline))
#define PLIANT_LAMBDA __attribute__((always_inline))
#else
#define PLIANT_FN inline
#define PLIANT_LAMBDA
#endif

// Before a loop of fixed length over an array that must stay in registers.
#if defined(__CUDA_ARCH__)
#define PLIANT_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define PLIANT_UNROLL
#else
#define PLIANT_UNROLL _Pragma("GCC unroll 36")
#endif
