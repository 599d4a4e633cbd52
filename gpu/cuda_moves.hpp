#pragma once

#include <cstddef>

#include "gpu/cuda_profile.hpp"

namespace pliant {

/// Copies and clearings, made by one kernel. A step has dozens of small ones, and the copy engines would make
/// the kernels on either side of each wait for several microseconds.
struct Moves {
  struct Move {
    std::byte* target;
    const std::byte* source;  ///< Null for zeros.
    std::size_t bytes;
    int end_block;
  };

  static constexpr int most = 12;
  Move list[most];
  int count = 0;

  /// Returns false, and adds nothing, if it is full, or if the order of the moves would then matter.
  bool add(void* target, const void* source, std::size_t bytes);
  /// Leaves it empty.
  void launch_on(cudaStream_t stream, Lap lap);
};

}  // namespace pliant
